//! storage 0 = _ 1.0 2.0 3.0 4.0 9u 5.0 7.0 6.0 8.0
//! storage 1 -> 1.0 2.0 3.0 4.0 1u 5.0 7.0 6.0 8.0
struct Record { float a; float3 b; bool c; float2x2 m; };
ByteAddressBuffer input;
RWByteAddressBuffer output;

[numthreads(1, 1, 1)]
void main() {
    Record r = input.Load<Record>(U(4));
    show(r.b);  //= 2.0 3.0 4.0
    show(r.m);  //= 5.0 6.0, 7.0 8.0
    output.Store<Record>(0, r);
}

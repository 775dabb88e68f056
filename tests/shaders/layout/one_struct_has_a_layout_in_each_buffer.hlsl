//! uniform 0 = 1.0 _*3, 2.0 _*3, 5u _*3
//! storage 1 -> 1.0 2.0 1u
struct Shared { float list[2]; bool flag; };
ConstantBuffer<Shared> input;
RWStructuredBuffer<Shared> output;

[numthreads(1, 1, 1)]
void main() {
    output[0] = input;
}

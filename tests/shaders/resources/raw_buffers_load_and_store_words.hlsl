//! storage 0 = 1u 2u 3u 4u 5u
//! storage 1 -> 5u 2u 3u 1u 2u 3u 2u 3u 4u 5u
ByteAddressBuffer input;
RWByteAddressBuffer output;

[numthreads(1, 1, 1)]
void main() {
    output.Store(0, input.Load(U(16)));
    output.Store2(4, input.Load2(4));
    output.Store3(12, input.Load3(0));
    output.Store4(U(24), input.Load4(4));
    uint bytes;
    input.GetDimensions(bytes);
    show(bytes);  //= 20u
}

//! storage 0 = 0*12
//! storage 1 = 0*5
//! texels 2 R32f = 0.0*3
struct Triple { int a, b, c; };
StructuredBuffer<Triple> triples;
ByteAddressBuffer bytes;
Buffer<float> numbers;

[numthreads(1, 1, 1)]
void main() {
    uint count, stride;
    triples.GetDimensions(count, stride);
    show(uint2(count, stride));  //= 4u 12u
    int signed_count;
    bytes.GetDimensions(signed_count);
    show(signed_count);  //= 20
    numbers.GetDimensions(count);
    show(count);  //= 3u
}

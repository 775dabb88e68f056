//! options legacy-matrix-order
//! storage 0 = 1.0 2.0 3.0 4.0
ByteAddressBuffer input;

[numthreads(1, 1, 1)]
void main() {
    show(input.Load<float2x2>(0));  //= 1.0 2.0, 3.0 4.0
}

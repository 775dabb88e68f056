//! options auto-shift t-shift=20 u-shift=30
//! storage 20 = 2
//! storage 30 -> 2
StructuredBuffer<int> input;
RWStructuredBuffer<int> output;

[numthreads(1, 1, 1)]
void main() {
    output[0] = input[0];
}

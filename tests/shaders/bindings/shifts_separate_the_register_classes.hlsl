//! options b-shift=10 t-shift=20 u-shift=30
//! uniform 10 = 1
//! storage 20 = 2
//! storage 30 -> 3
cbuffer Block : register(b0) { int a; };
StructuredBuffer<int> input : register(t0);
RWStructuredBuffer<int> output : register(u0);

[numthreads(1, 1, 1)]
void main() {
    output[0] = a + input[0];
}

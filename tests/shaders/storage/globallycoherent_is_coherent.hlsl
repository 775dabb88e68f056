//! has Coherent
//! storage 0 = 1u -> 2u
globallycoherent RWStructuredBuffer<uint> counter;

[numthreads(1, 1, 1)]
void main() {
    counter[0] += 1;
    DeviceMemoryBarrier();
}

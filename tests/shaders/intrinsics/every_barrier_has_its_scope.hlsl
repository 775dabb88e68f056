//! storage 0 = 0*4 -> 1 2 3 4
//! has OpMemoryBarrier
globallycoherent RWStructuredBuffer<int> cells;
groupshared int total;

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    if (lane == 0) total = 0;
    cells[lane] = lane + 1;
    AllMemoryBarrierWithGroupSync();
    InterlockedAdd(total, cells[3 - lane]);
    GroupMemoryBarrier();
    AllMemoryBarrier();
    DeviceMemoryBarrierWithGroupSync();
    GroupMemoryBarrierWithGroupSync();
    show(total);  //~ 10
}

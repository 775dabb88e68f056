//! storage 0 = 0*4 -> 1 2 3 4
//! has OpControlBarrier
//! has OpMemoryBarrier
globallycoherent RWStructuredBuffer<int> cells;
groupshared int total;

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    if (lane == 0) total = 0;
    cells[lane] = lane + 1;
    Barrier(cells, DEVICE_SCOPE);
    Barrier(ALL_MEMORY, GROUP_SYNC | DEVICE_SCOPE);
    InterlockedAdd(total, cells[3 - lane]);
    Barrier(GROUP_SHARED_MEMORY, GROUP_SYNC | GROUP_SCOPE);
    Barrier(0, GROUP_SYNC);
    show(total);  //~ 10
}

//! has OpLoopMerge
globallycoherent RWStructuredBuffer<uint> cells;

[numthreads(1, 1, 1)]
void main(uint group : SV_GroupID) {
    while (cells[group] == 0) {}
}

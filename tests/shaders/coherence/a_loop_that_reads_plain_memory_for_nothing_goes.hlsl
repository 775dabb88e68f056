//! lacks OpLoopMerge
RWStructuredBuffer<uint> cells;

[numthreads(1, 1, 1)]
void main(uint group : SV_GroupID) {
    for (uint i = 0; i < group; i++) {
        uint unused = cells[i];
    }
}

//! has OpLoopMerge
globallycoherent RWStructuredBuffer<uint> cells;

bool is_ready(RWStructuredBuffer<uint> flags, uint at) { return flags[at] != 0; }

[numthreads(1, 1, 1)]
void main(uint group : SV_GroupID) {
    while (true) {
        if (is_ready(cells, group)) break;
    }
}

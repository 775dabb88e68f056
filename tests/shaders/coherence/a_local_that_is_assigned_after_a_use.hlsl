//! has OpDecorate %cells Coherent
RWStructuredBuffer<uint> cells;

[numthreads(1, 1, 1)]
void main(uint group : SV_GroupID) {
    globallycoherent RWStructuredBuffer<uint> held;
    cells[0] = 1;
    held = cells;
    held[group] = 2;
}

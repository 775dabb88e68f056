//! has OpDecorate %cells Coherent
//! lacks %others Coherent
RWStructuredBuffer<uint> cells;
RWStructuredBuffer<uint> others;

[numthreads(1, 1, 1)]
void main(uint group : SV_GroupID) {
    globallycoherent RWStructuredBuffer<uint> held = cells;
    held[group] = others[group];
}

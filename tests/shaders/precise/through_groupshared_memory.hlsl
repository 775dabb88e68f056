//! compute main
//! has NoContraction
RWStructuredBuffer<float> cells;
groupshared float terms[2];

[numthreads(2, 1, 1)]
void main(uint i : SV_GroupIndex) {
    terms[i] = cells[0] * cells[1] + cells[2];
    GroupMemoryBarrierWithGroupSync();
    precise float mixed = terms[1 - i];
    cells[3 + i] = mixed;
}

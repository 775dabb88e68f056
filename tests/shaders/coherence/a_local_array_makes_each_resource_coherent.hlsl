//! has OpDecorate %cells Coherent
//! has OpDecorate %others Coherent
RWStructuredBuffer<uint> cells;
RWStructuredBuffer<uint> others;

[numthreads(1, 1, 1)]
void main(uint group : SV_GroupID) {
    globallycoherent RWStructuredBuffer<uint> both[2] = {cells, others};
    both[group % 2][0] = 1;
}

//! has OpDecorate %cells Coherent
RWStructuredBuffer<uint> cells;

void publish(globallycoherent RWStructuredBuffer<uint> target, uint at) { target[at] = 1; }

[numthreads(1, 1, 1)]
void main(uint group : SV_GroupID) {
    publish(cells, group);
}

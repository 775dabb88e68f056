//! has OpLoopMerge
//! has OpImageRead
globallycoherent RWBuffer<uint> ready;

[numthreads(1, 1, 1)]
void main(uint group : SV_GroupID) {
    while (ready[group] == 0) {}
}

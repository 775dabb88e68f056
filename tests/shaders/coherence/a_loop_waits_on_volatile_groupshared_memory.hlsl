//! has OpLoopMerge
//! has OpLoad ... Volatile
volatile groupshared uint flags[2];

[numthreads(1, 1, 1)]
void main(uint group : SV_GroupID) {
    while (flags[group] == 0) {}
}

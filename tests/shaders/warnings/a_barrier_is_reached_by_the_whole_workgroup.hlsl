#pragma warning(error: divergent-barrier)
groupshared uint sums[64];
uint count;

void wait() {
    GroupMemoryBarrierWithGroupSync();  //= error: only some invocations
}

uint half_of(uint value) { return value / 2; }

[numthreads(64, 1, 1)]
void main(uint thread : SV_GroupIndex, uint3 group : SV_GroupID) {
    for (uint stride = half_of(count); stride > 0; stride /= 2) {
        if (thread < stride) sums[thread] += sums[thread + stride];
        GroupMemoryBarrierWithGroupSync();
    }
    if (group.x == sums[0]) GroupMemoryBarrierWithGroupSync();
    if (half_of(thread) == 0) wait();
    for (uint round = 0; round < 4; round++) {
        GroupMemoryBarrierWithGroupSync();  //= error: only some invocations
        if (sums[thread] == round) break;
    }
    GroupMemoryBarrierWithGroupSync();
    if (thread >= count) return;
    GroupMemoryBarrierWithGroupSync();  //= error: only some invocations
}

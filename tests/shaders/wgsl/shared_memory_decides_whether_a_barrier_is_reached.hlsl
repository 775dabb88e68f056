groupshared uint count;
groupshared uint sums[4];

[numthreads(4, 1, 1)]
void main(uint index : SV_GroupIndex, uint group : SV_GroupID) {
    if (group > 0) return;
    if (index == 0) count = 0;
    GroupMemoryBarrierWithGroupSync();
    InterlockedAdd(count, 1);
    sums[index] = index;
    GroupMemoryBarrierWithGroupSync();
    for (uint stride = count / 2; stride > 0; stride /= 2) {
        if (index < stride) sums[index] += sums[index + stride];
        GroupMemoryBarrierWithGroupSync();
    }
    show(sums[0]);  //~ 6u
}

// Gives each batch of a workgroup the index of its first instance: a prefix sum of their counts.

struct Batch {
    uint count;
    uint first;
};

RWStructuredBuffer<Batch> batches;

groupshared uint sums[GROUP_SIZE];

// The sum of `value` over the invocations before this one.
uint prefix_sum(uint value, uint index) {
    sums[index] = value;
    for (uint step = 1; step < GROUP_SIZE; step *= 2) {
        GroupMemoryBarrierWithGroupSync();
        uint before = index >= step ? sums[index - step] : 0;
        GroupMemoryBarrierWithGroupSync();
        sums[index] += before;
    }
    return sums[index] - value;
}

[numthreads(GROUP_SIZE, 1, 1)]
void main(uint id : SV_DispatchThreadID, uint index : SV_GroupIndex) {
    uint length, stride;
    batches.GetDimensions(length, stride);
    uint first = prefix_sum(id < length ? batches[id].count : 0, index);
    if (id < length) batches[id].first = first;
}

#ifdef __HLSL_TEST__
[test] [numthreads(GROUP_SIZE, 1, 1)]
void ones_sum_to_the_index(uint index : SV_GroupIndex) {
    assert(prefix_sum(1, index) == index);
}

[test] [numthreads(GROUP_SIZE, 1, 1)]
void odd_numbers_sum_to_squares(uint index : SV_GroupIndex) {
    assert(prefix_sum(2 * index + 1, index) == index * index);
}
#endif

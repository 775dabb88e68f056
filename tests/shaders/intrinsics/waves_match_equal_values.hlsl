//! options vulkan1.1
//! has OpGroupNonUniformPartition
//! has OpGroupNonUniformIAdd ... PartitionedExclusiveScan
//! has OpGroupNonUniformBitwiseOr ... PartitionedExclusiveScan
//! wgpu-refuses no such operation
//! wgpu-refuses no such wave operation
RWStructuredBuffer<uint> cells;

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    uint4 peers = WaveMatch(lane & 1);
    cells[lane] = WaveMultiPrefixSum(lane, peers) + WaveMultiPrefixBitOr(lane, peers);
}

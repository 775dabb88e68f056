//! options vulkan1.2
//! storage 0 = 0*4 -> 1 2 3 4
//! image 1 R32i = 5 -> 6
//! has OpMemoryModel Logical Vulkan
//! has OpStore ... MakePointerAvailable
//! has OpImageRead ... MakeTexelVisible
//! lacks Coherent
//! wgpu-refuses no `VulkanMemoryModel`
globallycoherent RWStructuredBuffer<int> cells;
globallycoherent RWTexture2D<int> picture;
groupshared int total;

[[vk::ext_capability(5345)]] void use_the_model() {}

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    if (lane == 0) {
        total = 0;
        picture[uint2(0, 0)] += 1;
    }
    cells[lane] = lane + 1;
    AllMemoryBarrierWithGroupSync();
    InterlockedAdd(total, cells[3 - lane]);
    use_the_model();
    GroupMemoryBarrierWithGroupSync();
    show(total);  //~ 10
}

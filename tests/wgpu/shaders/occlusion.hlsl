// More than a device gives unasked: a storage format, five storage textures, a large group with much memory.
Texture2D<float> depth;
SamplerState nearest;
RWTexture2D<unorm float> occlusion;
RWTexture2D<float> level0, level1, level2, level3;

groupshared float3 tile[1100];

[numthreads(32, 16, 1)]
void main(uint2 id : SV_DispatchThreadID, uint index : SV_GroupIndex) {
    tile[index] = depth.SampleLevel(nearest, 0.5, 0) + 2;
    GroupMemoryBarrierWithGroupSync();
    if (index == 0) {
        occlusion[id] = 1;
        level0[id] = level1[id] = level2[id] = level3[id] = tile[1].x;
    }
}

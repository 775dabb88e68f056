//! pixel main
//! has OpCapability SampledImageArrayDynamicIndexing
//! lacks SampledImageArrayNonUniformIndexing
//! options vulkan1.1
Texture2D textures[8];
SamplerState state;

float4 main(nointerpolation uint own : OWN) : SV_Target {
    return textures[WaveReadLaneFirst(NonUniformResourceIndex(own))].SampleLevel(state, 0, 0);
}

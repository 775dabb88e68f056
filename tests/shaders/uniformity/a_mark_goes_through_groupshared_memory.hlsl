//! has OpCapability SampledImageArrayNonUniformIndexing
Texture2D textures[8];
SamplerState state;
RWStructuredBuffer<float4> texels;
groupshared uint indices[8];

[numthreads(8, 1, 1)]
void main(uint own : SV_GroupIndex) {
    indices[own] = NonUniformResourceIndex(own);
    GroupMemoryBarrierWithGroupSync();
    texels[own] = textures[indices[7 - own]].SampleLevel(state, 0, 0);
}

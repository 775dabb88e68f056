//! pixel main
//! has OpCapability SampledImageArrayDynamicIndexing
//! lacks SampledImageArrayNonUniformIndexing
Texture2D textures[8];
SamplerState state;
uint count;

float4 main(nointerpolation uint own : OWN) : SV_Target {
    return textures[own > 3 ? count : 2].SampleLevel(state, 0, 0);
}

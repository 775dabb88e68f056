//! pixel main
//! has OpCapability SampledImageArrayDynamicIndexing
//! lacks SampledImageArrayNonUniformIndexing
Texture2D textures[8];
SamplerState state;

float4 main(nointerpolation uint own : OWN) : SV_Target {
    return textures[own].SampleLevel(state, NonUniformResourceIndex(own), 0);
}

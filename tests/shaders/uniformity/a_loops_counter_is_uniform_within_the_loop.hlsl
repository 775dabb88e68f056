//! pixel main
//! has OpCapability SampledImageArrayDynamicIndexing
//! lacks SampledImageArrayNonUniformIndexing
Texture2D textures[8];
SamplerState state;

float4 main(nointerpolation uint own : OWN) : SV_Target {
    float4 sum = 0;
    for (uint i = 0; i < own; i++) sum += textures[i].SampleLevel(state, 0, 0);
    return sum;
}

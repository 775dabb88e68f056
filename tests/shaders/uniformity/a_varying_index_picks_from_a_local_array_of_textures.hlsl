//! pixel main
//! has OpCapability SampledImageArrayNonUniformIndexing
Texture2D textures[8];
SamplerState state;

float4 main(nointerpolation uint own : OWN) : SV_Target {
    Texture2D some[2] = {textures[5], textures[2]};
    return some[own].SampleLevel(state, 0, 0);
}

//! pixel main
//! has OpCapability SampledImageArrayNonUniformIndexing
Texture2D textures[8];
SamplerState state;

float4 main(nointerpolation uint own : OWN) : SV_Target {
    Texture2D picked = own > 3 ? textures[0] : textures[1];
    return picked.SampleLevel(state, 0, 0);
}

//! pixel main
//! has OpCapability SampledImageArrayNonUniformIndexing
Texture2D textures[8];
SamplerState state;

float4 main(nointerpolation uint own : OWN) : SV_Target {
    Texture2D picked = textures[0];
    [branch] if (own > 3) picked = textures[1];
    return picked.SampleLevel(state, 0, 0);
}

//! pixel main
//! has OpCapability SampledImageArrayDynamicIndexing
//! lacks SampledImageArrayNonUniformIndexing
Texture2D textures[8];
SamplerState state;
uint count;

float4 main(nointerpolation uint own : OWN) : SV_Target {
    Texture2D picked = textures[0];
    if (own > 3) {
        if (count > 3) picked = textures[1];
        return picked.SampleLevel(state, 0, 0);
    }
    return 0;
}

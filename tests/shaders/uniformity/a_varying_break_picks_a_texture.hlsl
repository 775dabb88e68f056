//! pixel main
//! has OpCapability SampledImageArrayNonUniformIndexing
Texture2D textures[8];
SamplerState state;

float4 main(nointerpolation uint own : OWN) : SV_Target {
    Texture2D picked;
    for (uint i = 0;; i++) {
        picked = textures[i];
        if (own == i) break;
    }
    return picked.SampleLevel(state, 0, 0);
}

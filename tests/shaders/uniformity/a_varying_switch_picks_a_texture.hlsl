//! pixel main
//! has OpCapability SampledImageArrayNonUniformIndexing
Texture2D textures[8];
SamplerState state;

float4 main(nointerpolation uint own : OWN) : SV_Target {
    Texture2D picked = textures[0];
    switch (own) {
    case 1:
        picked = textures[1];
    case 2:
        return picked.SampleLevel(state, 0, 0);
    }
    return 0;
}

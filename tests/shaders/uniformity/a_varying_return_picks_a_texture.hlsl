//! pixel main
//! has OpCapability SampledImageArrayNonUniformIndexing
Texture2D textures[8];
SamplerState state;

Texture2D pick(uint id) {
    if (id > 3) return textures[1];
    return textures[2];
}

float4 main(nointerpolation uint own : OWN) : SV_Target {
    return pick(own).SampleLevel(state, 0, 0);
}

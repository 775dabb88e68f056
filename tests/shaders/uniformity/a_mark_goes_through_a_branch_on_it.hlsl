//! pixel main
//! has OpCapability SampledImageArrayNonUniformIndexing
Texture2D textures[8];
SamplerState state;
uint count;

float4 main(nointerpolation uint own : OWN) : SV_Target {
    uint index = 0;
    [branch] if (NonUniformResourceIndex(own) > 3) index = count;
    return textures[index].SampleLevel(state, 0, 0);
}

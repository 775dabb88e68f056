//! pixel main
//! has OpCapability SampledImageArrayNonUniformIndexing
Texture2D textures[8];
SamplerState state;
uint count;

float4 main(nointerpolation uint own : OWN) : SV_Target {
    uint indices[4] = {0, 1, 2, 3};
    indices[count] = NonUniformResourceIndex(own);
    return textures[indices[count / 2]].SampleLevel(state, 0, 0);
}

//! pixel main
//! has OpCapability SampledImageArrayNonUniformIndexing
Texture2D textures[8];
SamplerState state;
static uint indices[100];
uint count;

float4 main(nointerpolation uint own : OWN) : SV_Target {
    indices[count] = NonUniformResourceIndex(own);
    return textures[indices[count / 2]].SampleLevel(state, 0, 0);
}

//! pixel main
//! has OpCapability SampledImageArrayNonUniformIndexing
Texture2D textures[8];
SamplerState state;
StructuredBuffer<uint> layers;

float4 main(nointerpolation uint own : OWN) : SV_Target {
    return textures[layers[NonUniformResourceIndex(own)]].SampleLevel(state, 0, 0);
}

//! pixel main
//! has OpCapability SampledImageArrayNonUniformIndexing
Texture2D textures[8];
SamplerState state;
uint count;

float4 main(nointerpolation uint own : OWN) : SV_Target {
    uint index = 0;
    float4 sum = 0;
    for (uint i = 0; i < count; i++) {
        sum += textures[index].SampleLevel(state, 0, 0);
        index = NonUniformResourceIndex(own + i);
    }
    return sum;
}

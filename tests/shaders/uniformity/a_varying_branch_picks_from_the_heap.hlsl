//! pixel main
//! has OpCapability SampledImageArrayNonUniformIndexing
SamplerState state;

float4 main(nointerpolation uint own : OWN) : SV_Target {
    Texture2D picked = ResourceDescriptorHeap[0];
    if (own > 3) picked = ResourceDescriptorHeap[1];
    return picked.SampleLevel(state, 0, 0);
}

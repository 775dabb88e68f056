//! texture 0 = 1.0 2.0 3.0 4.0
//! sampler 1
[[vk::binding(0)]] Texture2D<float> heights;
[[vk::binding(0)]] Texture2D<float4> colours;
[[vk::binding(1)]] SamplerState first;
[[vk::binding(1)]] SamplerState second;

[numthreads(1, 1, 1)]
void main() {
    show(heights.SampleLevel(first, 0.5, 0));   //= 1.0
    show(colours.SampleLevel(second, 0.5, 0));  //= 1.0 2.0 3.0 4.0
}

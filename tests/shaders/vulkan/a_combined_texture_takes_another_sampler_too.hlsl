//! combined 0 2x1 R32f = 1.0 2.0
//! combined 1 2x1 R32f wrap = 3.0 4.0
//! sampler 2 wrap
[[vk::combinedImageSampler]] Texture2D<float> image : register(t0);
[[vk::combinedImageSampler]] SamplerState own : register(s0);
[[vk::combinedImageSampler]] Texture2D<float> neighbour : register(t1);
[[vk::combinedImageSampler]] SamplerState neighbours : register(s1);
SamplerState separate : register(s2);

[numthreads(1, 1, 1)]
void main() {
    float2 beyond = float2(1.25, 0.5);
    show(image.SampleLevel(own, beyond, 0));         //= 2.0
    show(image.SampleLevel(separate, beyond, 0));    //= 1.0
    show(image.SampleLevel(neighbours, beyond, 0));  //= 1.0
}

//! combined 0 2x1 R32f = 1.0 2.0
[[vk::combinedImageSampler]] [[vk::binding(0)]] Texture2D<float> image;
[[vk::combinedImageSampler]] [[vk::binding(0)]] SamplerState state;

[numthreads(1, 1, 1)]
void main() {
    show(image.SampleLevel(state, float2(0.75, 0.5), 0));  //= 2.0
}

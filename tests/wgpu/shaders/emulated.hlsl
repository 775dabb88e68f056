// What wgpu lacks: two kinds of combined image sampler, and a typed buffer. One sampler has the other's name.
[[vk::binding(0)]] vk::SampledTexture2D<float> heights;
[[vk::combinedImageSampler]] [[vk::binding(1)]] Texture2D<float> mask;
[[vk::combinedImageSampler]] [[vk::binding(1)]] SamplerState heights_sampler;
[[vk::binding(2)]] RWBuffer<float3> points;

[numthreads(4, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    float2 beyond = float2(1.25, 0.5);
    uint count;
    points.GetDimensions(count);
    points[id] += float3(heights.SampleLevel(beyond, 0), mask.SampleLevel(heights_sampler, beyond, 0), count);
}

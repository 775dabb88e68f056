// Rings that spread from one point of the pond.
struct Ripple {
    float2 centre;
    float height;
    float wavelength;
    float speed;
};

cbuffer Pond : register(b0) {
    // The length of its sides, which meet at right angles around the origin.
    float width;
    float time;
};
StructuredBuffer<Ripple> ripples : register(t1);
// The slope along x and along z, then the height.
[[vk::image_format("rgba16f")]] RWTexture2D<float4> surface : register(u2);

[numthreads(8, 8, 1)]
void main(uint2 texel : SV_DispatchThreadID) {
    uint2 size;
    surface.GetDimensions(size.x, size.y);
    if (any(texel >= size)) {
        return;
    }
    float2 place = ((texel + 0.5) / size - 0.5) * width;

    uint count, stride;
    ripples.GetDimensions(count, stride);
    float3 sum = 0;
    for (uint index = 0; index < count; index++) {
        Ripple ripple = ripples[index];
        float2 away = place - ripple.centre;
        float radius = max(length(away), 1e-3);
        float frequency = 6.2831853 / ripple.wavelength;
        float phase = frequency * (radius - ripple.speed * time);
        sum += ripple.height * exp(-0.7 * radius) * float3(frequency * cos(phase) * away / radius, sin(phase));
    }
    surface[texel] = float4(sum, 0);
}

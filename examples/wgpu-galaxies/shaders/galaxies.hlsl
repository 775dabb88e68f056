// A core pulls on everything. A star is too light to pull on anything.
struct Body {
    float3 position;
    float mass;
    float3 velocity;
    float3 colour;
};

cbuffer Settings : register(b0) {
    float time_step;
    // The square of the distance below which the pull stops growing.
    float softening;
    float pixels_per_unit;
    uint2 picture_size;
};

RWStructuredBuffer<Body> cores : register(u1);
RWStructuredBuffer<Body> stars : register(u2);
// The light that has fallen on each pixel, in fixed point.
RWStructuredBuffer<uint3> film : register(u3);
[[vk::image_format("rgba8")]] RWTexture2D<float4> picture : register(u4);

static const uint CORES = 2;
static const float FILM_SCALE = 1024;

uint length_of(RWStructuredBuffer<Body> bodies) {
    uint count, stride;
    bodies.GetDimensions(count, stride);
    return count;
}

Body advanced(Body body) {
    for (uint index = 0; index < CORES; index++) {
        float3 towards = cores[index].position - body.position;
        body.velocity += time_step * cores[index].mass * towards * pow(dot(towards, towards) + softening, -1.5);
    }
    body.position += time_step * body.velocity;
    return body;
}

[numthreads(64, 1, 1)]
void move_stars(uint index : SV_DispatchThreadID) {
    if (index < length_of(stars)) {
        stars[index] = advanced(stars[index]);
    }
}

[numthreads(CORES, 1, 1)]
void move_cores(uint index : SV_GroupIndex) {
    Body core = advanced(cores[index]);
    DeviceMemoryBarrierWithGroupSync();
    cores[index] = core;
}

// Shares each star's light among the four pixels around it.
[numthreads(64, 1, 1)]
void expose(uint index : SV_DispatchThreadID) {
    if (index >= length_of(stars)) {
        return;
    }
    float2 place = stars[index].position.xy * pixels_per_unit + 0.5 * picture_size;
    for (uint corner = 0; corner < 4; corner++) {
        float2 pixel = floor(place) + uint2(corner & 1, corner >> 1);
        if (all(pixel >= 0) && all(pixel < picture_size)) {
            float2 share = 1 - abs(pixel - place);
            uint3 light = uint3(FILM_SCALE * share.x * share.y * stars[index].colour);
            uint at = uint(pixel.y) * picture_size.x + uint(pixel.x);
            [unroll] for (uint channel = 0; channel < 3; channel++) {
                InterlockedAdd(film[at][channel], light[channel]);
            }
        }
    }
}

[numthreads(8, 8, 1)]
void develop(uint2 pixel : SV_DispatchThreadID) {
    if (all(pixel < picture_size)) {
        float3 light = film[pixel.y * picture_size.x + pixel.x] / FILM_SCALE;
        picture[pixel] = float4(sqrt(1 - exp(-0.12 * light)), 1);
    }
}

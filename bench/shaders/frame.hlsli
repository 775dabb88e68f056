// What every pass of a small forward renderer knows about the frame.

#define MAX_CASCADES 4
#define TILE_SIZE 16
#define LIGHTS_PER_TILE 64
#define SQUARE(x) ((x) * (x))

static const float PI = 3.14159265;

struct Light {
    float3 position;
    float range;
    float3 direction;
    float cone_scale;
    float3 colour;
    float cone_offset;
};

cbuffer Frame : register(b0) {
    float4x4 world_to_view;
    float4x4 view_to_clip;
    float4x4 clip_to_view;
    float4x4 world_to_shadow[MAX_CASCADES];
    float4 cascade_ends;
    float3 eye;
    float exposure;
    float3 sun_direction;
    uint light_count;
    float3 sun_colour;
    float fog_density;
    uint2 screen_size;
    uint2 tile_count;
};

struct Varyings {
    float4 clip : SV_Position;
    float3 world : POSITION;
    float3 normal : NORMAL;
    float4 tangent : TANGENT;
    float2 uv : TEXCOORD0;
    float4 tint : COLOR0;
};

uint first_of_tile(uint2 tile) {
    return (tile.y * tile_count.x + tile.x) * (LIGHTS_PER_TILE + 1);
}

float3 unproject(float2 pixel, float depth) {
    float4 view = mul(clip_to_view, float4(pixel / float2(screen_size) * 2 - 1, depth, 1));
    return view.xyz / view.w;
}

float3 unpack_direction(float2 folded) {
    float3 n = float3(folded, 1 - abs(folded.x) - abs(folded.y));
    float below = saturate(-n.z);
    n.x += n.x >= 0 ? -below : below;
    n.y += n.y >= 0 ? -below : below;
    return normalize(n);
}

float4 unpack_colour(uint bits) {
    return float4(bits & 255, (bits >> 8) & 255, (bits >> 16) & 255, bits >> 24) / 255;
}

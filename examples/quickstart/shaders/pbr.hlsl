#include "brdf.hlsli"

static const uint MAX_LIGHTS = 4;

cbuffer Scene : register(b0, space0) {
    float4x4 view_projection;
    float3 eye;
    uint light_count;
    Light lights[MAX_LIGHTS];
};

cbuffer Material : register(b0, space1) {
    // 0 is a mirror, and 1 is matte.
    float roughness;
    // Multiplies the base colour.
    float3 tint;
    float metallic;
    bool textured;
    float3x3 uv_transform;
};

Texture2D base_colour : register(t1, space1);
SamplerState base_sampler : register(s2, space1);

struct Vertex {
    float3 position : POSITION;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD;
};

struct Fragment {
    float4 clip : SV_Position;
    float3 position : POSITION;
    float3 normal : NORMAL;
    float2 uv : TEXCOORD;
};

Fragment vs_main(Vertex input) {
    Fragment output;
    output.clip = mul(view_projection, float4(input.position, 1));
    output.position = input.position;
    output.normal = input.normal;
    output.uv = mul(uv_transform, float3(input.uv, 1)).xy;
    return output;
}

float4 main(Fragment input) : SV_Target {
    Surface surface = { tint, normalize(input.normal), roughness, metallic };
    if (textured) {
        surface.albedo *= base_colour.Sample(base_sampler, input.uv).rgb;
    }

    float3 view = normalize(eye - input.position);
    float3 colour = 0;
    for (uint i = 0; i < min(light_count, MAX_LIGHTS); i++) {
        float3 to_light = lights[i].position - input.position;
        colour += reflectance(surface, view, normalize(to_light)) * lights[i].radiance / dot(to_light, to_light);
    }
    return float4(colour, 1);
}

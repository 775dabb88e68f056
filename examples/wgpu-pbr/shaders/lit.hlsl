#include "light.hlsli"
#include "scene.hlsli"

// What the far floor fades to, and the colour behind it.
static const float3 HAZE = float3(0.56, 0.55, 0.54);

Texture2D<float> shadow_map : register(t1);
SamplerComparisonState shadow_sampler : register(s2);

cbuffer Material : register(b0, space1) {
    float3 tint;
    float roughness;
    // How often the textures repeat.
    float2 tiling;
    bool metallic;
};
Texture2D<float3> colour_map : register(t1, space1);
// The surface's slope along `uv`, then a factor of its roughness.
Texture2D<float3> relief_map : register(t2, space1);
SamplerState map_sampler : register(s3, space1);

struct Fragment {
    float4 clip : SV_Position;
    Vertex vertex;
};

Fragment vs(Vertex vertex) {
    Fragment fragment = { mul(view_projection, float4(vertex.position, 1)), vertex };
    return fragment;
}

Surface surface_at(Vertex vertex) {
    float3 colour = tint * colour_map.Sample(map_sampler, vertex.uv * tiling);
    float3 relief = relief_map.Sample(map_sampler, vertex.uv * tiling);
    float2 slope = 2 * relief.xy - 1;

    Surface surface;
    surface.normal = normalize(vertex.normal - slope.x * vertex.tangent - slope.y * cross(vertex.tangent, vertex.normal));
    surface.diffuse = metallic ? 0 : colour;
    surface.specular = metallic ? colour : 0.04;
    surface.roughness = clamp(2 * relief.z * roughness, 0.05, 1);
    return surface;
}

// The share of the sun that a point sees.
float sunshine(float3 position) {
    float3 clip = mul(sun_projection, float4(position, 1)).xyz;
    float2 size;
    shadow_map.GetDimensions(size.x, size.y);
    float sum = 0;
    for (int y = -1; y <= 1; y++) {
        for (int x = -1; x <= 1; x++) {
            float2 uv = 0.5 + float2(0.5, -0.5) * clip.xy + float2(x, y) / size;
            sum += shadow_map.SampleCmpLevelZero(shadow_sampler, uv, saturate(clip.z));
        }
    }
    return any(abs(clip.xy) > 1) ? 1 : sum / 9;
}

float4 ps(Fragment fragment) : SV_Target {
    Vertex vertex = fragment.vertex;
    Surface surface = surface_at(vertex);
    float3 view = normalize(eye - vertex.position);
    // A step off the surface keeps it from shadowing itself.
    float3 sun = sun_colour * sunshine(vertex.position + 0.04 * vertex.normal);
    float3 light = sun * direct_light(surface, view, sun_direction) + 0.6 * ambient_light(surface, view);
    float3 exposed = 1 - exp(-exposure * light);
    return float4(lerp(exposed, HAZE, smoothstep(4, 20, length(vertex.position))), 1);
}

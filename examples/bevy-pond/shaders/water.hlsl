#include "bevy.hlsli"
#include "sky.hlsli"

cbuffer Water : register(b0, space3) {
    // How much of the sky it mirrors, seen from straight above.
    float reflectance;
    float3 deep_colour;
    float3 crest_colour;
};
// What waves.hlsl wrote.
Texture2D<float3> surface : register(t1, space3);
SamplerState surface_sampler : register(s2, space3);

struct Fragment {
    float4 clip : SV_Position;
    float3 position : POSITION;
    float2 uv : TEXCOORD;
};

Fragment vs(MeshVertex vertex, uint instance : SV_InstanceID) {
    float3 position = mul(mesh_instances[instance].world_from_local, float4(vertex.position, 1));
    position.y += surface.SampleLevel(surface_sampler, vertex.uv, 0).z;
    Fragment fragment = { mul(view.clip_from_world, float4(position, 1)), position, vertex.uv };
    return fragment;
}

float4 ps(Fragment fragment) : SV_Target {
    float3 wave = surface.Sample(surface_sampler, fragment.uv);
    float3 normal = normalize(float3(-wave.x, 1, -wave.y));
    float3 ray = normalize(fragment.position - view.world_position);
    float mirrored = lerp(reflectance, 1, pow(1 - saturate(dot(normal, -ray)), 5));
    float3 body = lerp(deep_colour, crest_colour, smoothstep(-0.06, 0.06, wave.z));
    return float4(lerp(body, sky(reflect(ray, normal)), mirrored), 1);
}

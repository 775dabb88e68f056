// Only a pixel shader: the vertices go through Bevy's own.
#include "bevy.hlsli"
#include "sky.hlsli"

cbuffer Paint : register(b0, space3) {
    float3 colours[2];
    float stripes;
    bool spins;
};

float4 ps(MeshFragment fragment) : SV_Target {
    float around = fragment.uv.x + (spins ? 0.1 * time : 0);
    float3 colour = colours[frac(around * stripes) < 0.5];
    float3 normal = normalize(fragment.normal);
    float3 ray = normalize(fragment.position.xyz - view.world_position);
    float light = 0.45 + 0.3 * normal.y + 0.6 * saturate(dot(normal, SUN));
    return float4(colour * light + 0.06 * sky(reflect(ray, normal)), 1);
}

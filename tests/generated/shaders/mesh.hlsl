#include "lib/light.hlsl"

struct Vertex {
    float3 position : POSITION;
    uint2 joints : BLENDINDICES;
};

struct Instance {
    float3x4 placement : PLACEMENT;
};

struct Draw {
    float4 tint;
    uint layer;
};

[[vk::push_constant]] Draw draw;
Texture2D albedo : register(t0, space2);
SamplerState bilinear : register(s1, space2);

float4 vs(Vertex vertex, Instance instance, uint id : SV_VertexID) : SV_Position {
    return float4(mul(instance.placement, float4(vertex.position + sun.direction, 1)), vertex.joints.x + draw.layer);
}

float4 ps() : SV_Target {
    return albedo.Sample(bilinear, 0.5) * sun.intensity * draw.tint;
}

enum Mode { Flat, Bent };
static const float2 NUDGE = float2(0.5, -1);
[[vk::constant_id(3)]] const bool MIRRORED = false;

struct Bone { float3x4 pose; uint parent : 8; };
cbuffer Scene : register(b0) { Mode mode; float scale = 2; };
StructuredBuffer<Bone> bones : register(t1);
Texture2D heights[2] : register(t2);
SamplerState nearest : register(s3);

struct Vertex { float3 position : POSITION; };

// Bends a vertex.
float4 main(Vertex vertex) : SV_Position {
    float height = heights[mode].SampleLevel(nearest, NUDGE, 0).x;
    return float4(mul(bones[0].pose, float4(vertex.position, MIRRORED ? -height : height)), scale);
}

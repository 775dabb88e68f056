#include "lib/light.hlsl"

cbuffer Shapes : register(b1, space2) {
    float4x4 view;
    float3x3 normal_matrix;
    row_major float3x4 placement;
    float weights[3];
    float3 corners[2];
    bool enabled;
    bool2 flips;
    Light lights[4];
    Curve fade;
};

float exposure = 1.5;
float2x2 shear = { 1, 2, 3, 4 };

StructuredBuffer<Curve> curves : register(t3);
StructuredBuffer<float3> points : register(t4);
AppendStructuredBuffer<uint> found : register(u5);
Texture2D maps[3] : register(t6);

[numthreads(8, 4, 1)]
void main(uint3 id : SV_DispatchThreadID) {
    found.Append(uint(view[0].x + sun.intensity + curves[id.x].knots[0] + maps[1][id.xy].x));
}

#include "draw.hlsli"
#include "lib/material.hlsli"

#pragma warning(disable : ignored-initializer)

struct Skinned : Common {
    float2 uv : TEXCOORD1;
    float3 normal : NORMAL;
};

cbuffer Shapes : register(b3) {
    float4 sun = float4(1, 2, 3, 4);
    float3x3 rotation = float3x3(1, 2, 3, 4, 5, 6, 7, 8, 9);
    float4x3 narrow = float4x3(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12);
    float3 corners[2];
    uint2 grid[2][33];
    bool enabled;
};

ConstantBuffer<Frame> frame : register(b0);
ConstantBuffer<Curve> fade : register(b2);
ByteAddressBuffer materials : register(t1);
[[vk::push_constant]] Push push;

float4 vs(Skinned vertex) : SV_Position {
    Material material = materials.Load<Material>(push.material * sizeof(Material));
    return mul(frame.to_clip, mul(push.to_world, float4(vertex.position, material.tint.x)));
}

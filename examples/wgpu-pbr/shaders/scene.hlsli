#pragma once

// What is the same for every object.
cbuffer Frame : register(b0) {
    float4x4 view_projection;
    // From the world to the shadow map's clip space.
    float4x4 sun_projection;
    float3 eye;
    float exposure;
    // Towards the sun.
    float3 sun_direction;
    float3 sun_colour;
};

struct Vertex {
    float3 position : POSITION;
    float3 normal : NORMAL;
    // The direction in which `uv.x` grows.
    float3 tangent : TANGENT;
    float2 uv : TEXCOORD;
};

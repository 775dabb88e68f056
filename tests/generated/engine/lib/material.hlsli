#pragma once

// The most lights that reach one pixel.
#define MAX_LIGHTS 16
#define MAX_TILES (MAX_LIGHTS * 4u)
#define MAX_MASK 0xFFFFFFFF
#define MAX_DISTANCE 1e3
#define MAX_TINT float3(1, 0.5, GAMMA)
#define MAX_OF(a, b) max(a, b)
#define NOT_EXPORTED 1

enum class RenderMode : uint { Shaded, Normals = 4 };
enum { FLAG_A = 1, FLAG_B = 2 };

struct Material {
    float3 tint;
    float4 uv_transform;
    float2x3 warp;
    uint flags;
};

struct Payload {
    float3 radiance;
    uint depth;
};

// A uniform buffer pads its elements, and a structured buffer does not.
struct Curve {
    float keys[40];
};

struct Common {
    float3 position : POSITION;
    float4 colour : COLOR0;
};

// Morphs and skins an instanced mesh.
#include "frame.hlsli"

struct Instance {
    float4x4 model_to_world;
    float4 morph_weights;
    uint first_joint;
    uint vertex_count;
    uint tint;
    uint flags;
};

struct Vertex {
    float3 position : POSITION;
    float2 normal : NORMAL;
    float3 tangent : TANGENT;
    float2 uv : TEXCOORD0;
    uint4 joints : BLENDINDICES;
    float4 weights : BLENDWEIGHT;
};

static const uint SKINNED = 1, MORPHED = 2;

StructuredBuffer<Instance> instances : register(t1);
StructuredBuffer<float4x4> joints : register(t2);
ByteAddressBuffer morphs : register(t3);

void morph(Instance instance, uint vertex, inout float3 position, inout float3 normal) {
    [unroll] for (uint target = 0; target < 4; ++target) {
        float weight = instance.morph_weights[target];
        if (weight == 0)
            continue;
        uint3 halves = morphs.Load3(12 * (target * instance.vertex_count + vertex));
        position += weight * f16tof32(halves);
        normal += weight * f16tof32(halves >> 16);
    }
}

float4x4 pose(Instance instance, Vertex v) {
    float4x4 sum = (float4x4)0;
    for (int i = 0; i < 4; ++i)
        sum += joints[instance.first_joint + v.joints[i]] * v.weights[i];
    return mul(instance.model_to_world, sum);
}

Varyings main(Vertex v, uint vertex : SV_VertexID, uint index : SV_InstanceID) {
    Instance instance = instances[index];
    float3 normal = unpack_direction(v.normal);
    if (instance.flags & MORPHED)
        morph(instance, vertex, v.position, normal);
    float4x4 to_world = instance.model_to_world;
    if (instance.flags & SKINNED)
        to_world = pose(instance, v);

    Varyings result;
    result.world = mul(to_world, float4(v.position, 1)).xyz;
    result.clip = mul(view_to_clip, mul(world_to_view, float4(result.world, 1)));
    result.normal = normalize(mul((float3x3)to_world, normal));
    result.tangent = float4(normalize(mul((float3x3)to_world, unpack_direction(v.tangent.xy))), v.tangent.z);
    result.uv = v.uv;
    result.tint = unpack_colour(instance.tint);
    return result;
}

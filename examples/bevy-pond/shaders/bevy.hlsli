// What Bevy 0.19 gives the shaders of a `Material`. Spaces 0 to 2 are Bevy's, and space 3 is the material's.
#pragma once

// The start of Bevy's uniform. A constant buffer may be longer than the shader says.
struct View {
    float4x4 clip_from_world;
    float4x4 unjittered_clip_from_world;
    float4x4 world_from_clip;
    float4x4 world_from_view;
    float4x4 view_from_world;
    float4x4 clip_from_view;
    float4x4 view_from_clip;
    float3 world_position;
    float exposure;
    float4 viewport;
};
ConstantBuffer<View> view : register(b0, space0);

cbuffer Clock : register(b11, space0) {
    // In seconds. It starts again each hour.
    float time;
};

// One entity. All of it is declared, since its size is the buffer's stride.
struct MeshInstance {
    row_major float3x4 world_from_local;
    row_major float3x4 previous_world_from_local;
    // The nine numbers of the matrix for normals, column after column.
    float4 normal_matrix[2];
    float normal_matrix_last;
    uint flags;
    uint2 lightmap_uv_rect;
    uint first_vertex_index;
    uint current_skin_index;
    uint material_and_lightmap_slots;
    uint tag;
    uint morph_descriptor_index;
};
// Indexed by `SV_InstanceID`.
StructuredBuffer<MeshInstance> mesh_instances : register(t0, space2);

// A mesh with positions, normals and texture coordinates.
struct MeshVertex {
    [[vk::location(0)]] float3 position : POSITION;
    [[vk::location(1)]] float3 normal : NORMAL;
    [[vk::location(2)]] float2 uv : TEXCOORD;
};

// What Bevy's own vertex shader makes of such a mesh.
struct MeshFragment {
    float4 clip : SV_Position;
    [[vk::location(0)]] float4 position : POSITION;
    [[vk::location(1)]] float3 normal : NORMAL;
    [[vk::location(2)]] float2 uv : TEXCOORD;
};

//! vertex vs
//! pixel ps
//! draw instances=0..2
//! target R32ui = 9u -> 0u
//! wgpu-refuses no cull distances
float4 vs(uint id : SV_VertexID, uint instance : SV_InstanceID, out uint tag : TAG, out float cull : SV_CullDistance)
    : SV_Position {
    float2 uv;
    tag = instance;
    cull = instance == 0 && id == 0 ? 1 : -1;
    return test_cover(id, uv);
}

uint ps(uint tag : TAG) : SV_Target { return tag; }

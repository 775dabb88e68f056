//! options vulkan1.3
//! mesh mesh
//! pixel ps
//! target R32ui -> 42u
//! wgpu-refuses no way to take this stage from SPIR-V
struct Vertex { float4 position : SV_Position; };

[outputtopology("triangle")] [numthreads(3, 1, 1)]
void mesh(uint id : SV_GroupIndex, out vertices Vertex corners[3], out indices uint3 triangles[1]) {
    SetMeshOutputCounts(3, 1);
    float2 uv;
    float4 position = test_cover(id, uv);
    corners[id].position.wz = position.wz;
    for (uint lane = 0; lane < 2; lane++) corners[id].position.yx[lane] = position[1 - lane];
    triangles[0][id] = id;
}

uint ps() : SV_Target { return 42; }

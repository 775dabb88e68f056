//! program
//! options vulkan1.3
//! amplification task
//! mesh mesh
//! pixel ps
//! target R32ui -> 42u
//! wgpu-refuses no way to take this stage from SPIR-V
struct Payload { uint value; };
struct Vertex { float4 position : SV_Position; };
struct Primitive { uint value : VALUE; };
groupshared Payload payload_data;

[numthreads(1, 1, 1)]
void task() {
    payload_data.value = 40;
    DispatchMesh(1, 1, 1, payload_data);
}

[outputtopology("triangle")] [numthreads(3, 1, 1)]
void mesh(uint id : SV_GroupIndex, in payload Payload input, out vertices Vertex corners[3],
          out indices uint3 triangles[1], out primitives Primitive attributes[1]) {
    SetMeshOutputCounts(3, 1);
    float2 uv;
    corners[id].position = test_cover(id, uv);
    if (id == 0) {
        triangles[0] = uint3(0, 1, 2);
        attributes[0].value = input.value + 2;
    }
}

uint ps(uint value : VALUE) : SV_Target { return value; }

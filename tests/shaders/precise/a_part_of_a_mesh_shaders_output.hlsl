//! mesh main
//! has NoContraction
//! options vulkan1.2
//! wgpu-refuses no way to take this stage from SPIR-V
struct Corner { precise float4 position : SV_Position; };
float3 v;

[numthreads(1, 1, 1)]
[outputtopology("triangle")]
void main(out vertices Corner corners[3], out indices uint3 faces[1]) {
    SetMeshOutputCounts(1, 1);
    corners[0].position.x = v.x * v.y + v.z;
    faces[0] = 0;
}

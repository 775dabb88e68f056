//! program
//! mesh mesh
//! pixel pixel
//! options vulkan1.2
//! has OpDecorate %in_var_FACE PerPrimitive
//! lacks %in_var_CORNER PerPrimitive
//! wgpu-refuses no way to take this stage from SPIR-V
//! target -> 1.0 2.0 3.0 4.0
struct Corner { float4 position : SV_Position; nointerpolation float2 corner : CORNER; };
struct Face { float2 face : FACE; };

[numthreads(1, 1, 1)]
[outputtopology("triangle")]
void mesh(out vertices Corner corners[3], out primitives Face faces[1], out indices uint3 triangles[1]) {
    SetMeshOutputCounts(3, 1);
    for (uint i = 0; i < 3; i++) {
        corners[i].position = float4(i == 1 ? 3 : -1, i == 2 ? 3 : -1, 0, 1);
        corners[i].corner = float2(1, 2);
    }
    faces[0].face = float2(3, 4);
    triangles[0] = uint3(0, 1, 2);
}

float4 pixel(Corner corner, Face face) : SV_Target { return float4(corner.corner, face.face); }

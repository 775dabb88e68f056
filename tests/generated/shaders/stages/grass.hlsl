cbuffer Field { uint blades; float height; };
struct Tuft { uint first; };
struct Corner { float4 position : SV_Position; float shade : SHADE; float2 uv : UV; };
groupshared Tuft tuft;

[numthreads(32, 1, 1)]
void cull() {
    tuft.first = 0;
    DispatchMesh(blades, 1, 1, tuft);
}

[numthreads(3, 1, 1)] [outputtopology("triangle")]
void grow(uint id : SV_GroupIndex, in payload Tuft from, out vertices Corner corners[3], out indices uint3 faces[1]) {
    SetMeshOutputCounts(3, 1);
    Corner corner = { from.first, id * height, 0, 1, 1, 0, 0 };
    corners[id] = corner;
    faces[0] = uint3(0, 1, 2);
}

float4 paint(float2 uv : UV) : SV_Target { return uv.xyxy; }

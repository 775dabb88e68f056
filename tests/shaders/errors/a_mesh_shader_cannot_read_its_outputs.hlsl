//! options vulkan1.2
//! mesh main
struct Vertex { float4 position : SV_Position; };

[numthreads(1, 1, 1)]
[outputtopology("line")]
void main(out vertices Vertex corners[2], out indices uint2 lines[1]) {
    SetMeshOutputCounts(2, 1);
    corners[0].position += 1;  //= error: cannot read its outputs
}

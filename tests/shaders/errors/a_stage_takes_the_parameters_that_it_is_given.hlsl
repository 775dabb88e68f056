//! library
//! options vulkan1.3
struct Payload { float4 colour; };
struct Vertex { float4 position : SV_Position; };

[shader("miss")] void empty() {}  //= error: takes a payload
[shader("closesthit")] void blind(inout Payload carried) {}  //= error: the attributes of a hit
[shader("callable")] void bare(inout float4 colour) {}  //= error: is a struct

[shader("mesh")] [numthreads(1, 1, 1)] [outputtopology("triangle")]
void mesh(
    in payload float scale,  //= error: `payload` is a struct
    out vertices float4 corners[3] : SV_Position,  //= error: an array of structs
    out indices int3 triples[1]  //= error: an array of `uint`
) {}

[shader("pixel")]
[WaveSize(32)]  //= error: only a compute shader
float4 paint() : SV_Target { return 0; }

//! vertex vs
//! geometry gs
//! pixel ps
//! target 2d-array layers=2 R32ui -> 50u 51u
//! wgpu-refuses no geometry shaders
struct Vertex { float4 position : SV_Position; };
struct Layered { float4 position : SV_Position; uint value : VALUE; uint layer : SV_RenderTargetArrayIndex; };

Vertex vs(uint id : SV_VertexID) { float2 uv; Vertex v = { test_cover(id, uv) }; return v; }

[instance(2)] [maxvertexcount(3)]
void gs(triangle Vertex corners[3], uint instance : SV_GSInstanceID, inout TriangleStream<Layered> stream) {
    for (int i = 0; i < 3; ++i) {
        Layered output = { corners[i].position, 50 + instance, instance };
        stream.Append(output);
    }
}

uint ps(uint value : VALUE) : SV_Target { return value; }

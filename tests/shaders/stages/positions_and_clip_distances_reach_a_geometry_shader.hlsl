//! vertex vs
//! geometry gs
//! pixel ps
//! draw points vertices=0..1
//! wgpu-refuses no geometry shaders
//! wgpu-refuses no clip distances in a pixel shader
struct Vertex { float4 position : SV_Position; float2 planes : SV_ClipDistance0; float more : SV_ClipDistance1; };

Vertex vs() { Vertex v = { 0, 0, 0.5, 1, 1, 2, 3 }; return v; }

[maxvertexcount(3)]
void gs(point Vertex input[1], inout TriangleStream<Vertex> stream) {
    show(input[0].position);                       //= 0.0 0.0 0.5 1.0
    show(float3(input[0].planes, input[0].more));  //= 1.0 2.0 3.0
    Vertex v = input[0];
    v.more += 4;
    v.position.xy = -1;
    stream.Append(v);
    v.position.x = 3;
    stream.Append(v);
    v.position.xy = v.position.yx;
    stream.Append(v);
}

void ps(Vertex v) {
    show(float3(v.planes, v.more));  //= ~1.0 ~2.0 ~7.0
}

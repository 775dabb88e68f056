//! vertex vs
//! geometry gs
//! draw lines-adjacent vertices=0..4
//! wgpu-refuses no vertex shader without a position
//! wgpu-refuses no geometry shaders
struct Output { float4 position : SV_Position; };

int vs(uint id : SV_VertexID) : VALUE { return id * id; }

[maxvertexcount(1)]
void gs(lineadj int values[4] : VALUE, inout LineStream<Output> stream) {
    show(int4(values[0], values[1], values[2], values[3]));  //~ 0 1 4 9
}

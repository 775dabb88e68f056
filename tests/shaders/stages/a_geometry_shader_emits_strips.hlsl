//! vertex vs
//! geometry gs
//! pixel ps
//! draw lines vertices=0..2
//! target 3x1 R32f -> 10.0 0.0 21.0
//! wgpu-refuses no vertex shader without a position
//! wgpu-refuses no geometry shaders
struct Point { float value : VALUE; };
struct Corner { float4 position : SV_Position; nointerpolation float value : VALUE; };

Point vs(uint id : SV_VertexID) { Point p = { 10 * (id + 1) }; return p; }

void cover_column(inout TriangleStream<Corner> stream, float column, float value) {
    for (int i = 0; i < 4; ++i) {
        Corner corner = { (column + (i & 1)) * 2 / 3 - 1, (i & 2) - 1, 0, 1, value };
        stream.Append(corner);
    }
    stream.RestartStrip();
}

[maxvertexcount(8)]
void gs(line Point ends[2], uint primitive : SV_PrimitiveID, inout TriangleStream<Corner> stream) {
    cover_column(stream, 0, ends[0].value + primitive);
    cover_column(stream, 2, ends[1].value + 1);
}

float ps(Corner corner) : SV_Target { return corner.value; }

//! program
//! vertex vertex
//! geometry geometry
//! pixel pixel
//! wgpu-refuses geometry shaders
//! target -> 2.0 20.0 101.0 0.0
struct Made { float4 position : SV_Position; float4 first : FIRST; float2 second : SECOND; };
struct Taken { float4 position : SV_Position; float2 first : FIRST; float second : SECOND; };
struct Passed { float4 position : SV_Position; nointerpolation float4 colour : COLOUR; };

Made vertex(uint id : SV_VertexID) {
    Made made = {float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1), float4(id, 10 * id, 7, 8), float2(100 + id, 9)};
    return made;
}

[maxvertexcount(3)]
void geometry(triangle Taken corners[3], inout TriangleStream<Passed> stream) {
    for (uint i = 0; i < 3; i++) {
        Passed passed = {corners[i].position, float4(corners[2].first, corners[U(1)].second, 0)};
        stream.Append(passed);
    }
}

float4 pixel(Passed passed) : SV_Target { return passed.colour; }

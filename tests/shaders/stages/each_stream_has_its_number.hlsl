//! geometry main
//! has OpEmitStreamVertex
//! has Stream 1
//! wgpu-refuses no geometry shaders
struct First { float4 position : SV_Position; };
struct Second { float value : VALUE; };

[maxvertexcount(2)]
void main(point First input[1], inout PointStream<First> first, inout PointStream<Second> second) {
    first.Append(input[0]);
    second.Append((Second)1);
}

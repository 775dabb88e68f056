//! program
//! vertex vertex
//! pixel pixel
//! has OpExtInst %v4float ... InterpolateAtCentroid
//! wgpu-refuses EvaluateAttribute
//! target -> 1.0 2.0 2.0 0.0
float4 vertex(uint id : SV_VertexID, out float4 first : FIRST) : SV_Position {
    first = float4(1, 2, 3, 4);
    return float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1);
}

float4 pixel(float2 first : FIRST) : SV_Target {
    return round(float4(EvaluateAttributeCentroid(first), EvaluateAttributeCentroid(first.y), 0));
}

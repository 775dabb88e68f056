//! program
//! vertex vertex
//! pixel pixel
//! lacks _ptr_Input_v2float
//! target -> 1.0 2.0 5.0 9.0
struct Varyings {
    float4 position : SV_Position;
    float4 first : FIRST;
    float3 second : SECOND;
    uint2 third : THIRD;
};

Varyings vertex(uint id : SV_VertexID) {
    Varyings result = {float4(id == 1 ? 3 : -1, id == 2 ? 3 : -1, 0, 1), float4(1, 2, 3, 4), float3(5, 6, 7), uint2(9, 10)};
    return result;
}

float4 pixel(uint third : THIRD, float2 first : FIRST, float second : SECOND) : SV_Target {
    return round(float4(first, second, third));
}

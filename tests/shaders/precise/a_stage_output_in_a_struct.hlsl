//! vertex main
//! has NoContraction
//! has Invariant
struct Varyings { precise float4 position : SV_Position; };

Varyings main(float3 v : V) {
    Varyings result = {float4(v.x * v.y + v.z, 0, 0, 1)};
    return result;
}

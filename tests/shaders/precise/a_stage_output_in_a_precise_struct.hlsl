//! vertex main
//! has NoContraction
//! has Invariant
struct Varyings { float4 position : SV_Position; };

void main(float3 v : V, precise out Varyings result) {
    result.position = float4(v.x * v.y + v.z, 0, 0, 1);
}

//! vertex main
//! has NoContraction
//! has Invariant
void main(float3 v : V, precise out float4 position : SV_Position) {
    position = float4(v.x * v.y + v.z, 0, 0, 1);
}

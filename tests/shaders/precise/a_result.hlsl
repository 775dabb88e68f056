//! pixel main
//! has NoContraction
precise float blend(float3 v) { return v.x * v.y + v.z; }

float4 main(float3 v : V) : SV_Target {
    return blend(v);
}

//! pixel main
//! has NoContraction
float4 main(float3 v : V) : SV_Target {
    precise float whole;
    modf(v.x * v.y + v.z, whole);
    return whole;
}

//! pixel main
//! has NoContraction
float4 main(float3 v : V) : SV_Target {
    precise float mixed = lerp(v.x, v.y, v.z);
    return mixed;
}

//! pixel main
//! has NoContraction
typedef precise float Exact;

float4 main(float3 v : V) : SV_Target {
    Exact mixed = v.x * v.y + v.z;
    return mixed;
}

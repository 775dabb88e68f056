//! pixel main
//! has NoContraction
float keep(precise float x) { return x; }

float4 main(float3 v : V) : SV_Target {
    return keep(v.x * v.y + v.z);
}

//! pixel main
//! has NoContraction
void blend(float3 v, precise out float result[100]) { result[uint(v.x)] = v.x * v.y + v.z; }

float4 main(float3 v : V) : SV_Target {
    float mixed[100];
    blend(v, mixed);
    return mixed[uint(v.y)];
}

//! pixel main
//! has NoContraction
void blend(float3 v, out float result) { result = v.x * v.y + v.z; }

float4 main(float3 v : V) : SV_Target {
    precise float mixed[4] = {0, 0, 0, 0};
    blend(v, mixed[uint(v.x)]);
    return mixed[1];
}

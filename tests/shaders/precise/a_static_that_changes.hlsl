//! pixel main
//! has NoContraction
static precise float mixed;

void blend(float3 v, out float result) { result = v.x * v.y + v.z; }

float4 main(float3 v : V) : SV_Target {
    blend(v, mixed);
    return mixed;
}

//! pixel main
//! has NoContraction
void blend(float3 v, out float result) { result = v.x * v.y + v.z; }

float4 main(float3 v : V) : SV_Target {
    precise float mixed;
    blend(v, mixed);
    return mixed;
}

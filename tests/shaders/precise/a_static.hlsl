//! pixel main
//! has NoContraction
float3 weights;
static precise float mixed = weights.x * weights.y + weights.z;

float4 main(float3 v : V) : SV_Target {
    return mixed;
}

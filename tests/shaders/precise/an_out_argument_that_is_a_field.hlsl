//! pixel main
//! has NoContraction
struct Point { precise float exact; };

void blend(float3 v, out float result) { result = v.x * v.y + v.z; }

float4 main(float3 v : V) : SV_Target {
    Point made;
    blend(v, made.exact);
    return made.exact;
}

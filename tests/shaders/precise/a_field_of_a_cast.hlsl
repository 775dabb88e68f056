//! pixel main
//! has NoContraction
struct Point { precise float exact; };

float4 main(float3 v : V) : SV_Target {
    Point made;
    made = (Point)(v.x * v.y + v.z);
    return made.exact;
}

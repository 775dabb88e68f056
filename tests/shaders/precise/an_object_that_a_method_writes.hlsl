//! pixel main
//! has NoContraction
struct Point {
    float x;
    void blend(float3 v) { x = v.x * v.y + v.z; }
};

float4 main(float3 v : V) : SV_Target {
    precise Point made;
    made.blend(v);
    return made.x;
}

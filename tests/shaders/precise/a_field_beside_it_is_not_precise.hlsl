//! pixel main
//! lacks NoContraction
struct Point { precise float exact; float rough; };

float4 main(float3 v : V) : SV_Target {
    Point made = {v.x, v.x * v.y + v.z};
    return float4(made.exact, made.rough, 0, 0);
}

//! pixel main
//! has NoContraction
struct Point { precise float exact; };
struct Line { Point ends[2]; };

float4 main(float3 v : V) : SV_Target {
    Line made = {v.x, v.x * v.y + v.z};
    return made.ends[1].exact;
}

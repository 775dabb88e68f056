//! pixel main
//! has NoContraction
struct Point { precise float exact; };
RWStructuredBuffer<Point> points;

void blend(float3 v, out float result) { result = v.x * v.y + v.z; }

float4 main(float3 v : V) : SV_Target {
    blend(v, points[0].exact);
    return 0;
}

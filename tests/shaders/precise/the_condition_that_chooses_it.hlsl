//! pixel main
//! has NoContraction
float4 main(float3 v : V) : SV_Target {
    precise float side = 1;
    [branch] if (v.x * v.y + v.z > 0) side = 2;
    return side;
}

//! pixel main
//! has NoContraction
//! options unoptimized
float4 main(float3 v : V) : SV_Target {
    float terms[4] = {0, 0, 0, 0};
    terms[uint(v.x)] = v.x * v.y + v.z;
    precise float mixed = terms[uint(v.y)];
    return mixed;
}

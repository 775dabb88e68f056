//! pixel main
//! has NoContraction
float4 main(float3 v : V) : SV_Target {
    float next = 0;
    precise float mixed = 0;
    for (uint i = 0; i < uint(v.x); i++) {
        mixed = next;
        next = v.x * v.y + v.z;
    }
    return mixed;
}

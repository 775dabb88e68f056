//! pixel main
//! has NoContraction
float4 main(float3 v : V) : SV_Target {
    precise float chosen;
    for (uint i = 0;; i++) {
        chosen = i;
        if (v.x * v.y + v.z < i) break;
    }
    return chosen;
}

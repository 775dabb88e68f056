//! pixel main
//! lacks NoContraction
float4 main(float3 v : V) : SV_Target {
    precise float x = v.x;
    return x * v.y + v.z;
}

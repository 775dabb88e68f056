//! pixel main
sampler2D source;

float4 main(float2 uv : TEXCOORD0) : SV_Target {
    return tex2D(source, uv);  //= error: legacy
}

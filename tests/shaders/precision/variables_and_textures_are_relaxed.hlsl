//! pixel main
//! options relaxed-precision
//! has OpDecorate %picture RelaxedPrecision
//! has OpDecorate %in_var_TINT RelaxedPrecision
//! has OpDecorate %out_var_SV_TARGET RelaxedPrecision
//! lacks OpDecorate %in_var_UV RelaxedPrecision
Texture2D<min16float4> picture;

min16float4 main(min16float4 tint : TINT, float2 uv : UV) : SV_Target {
    return picture[uv] * tint;
}

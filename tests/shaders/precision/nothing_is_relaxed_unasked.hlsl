//! pixel main
//! lacks RelaxedPrecision
Texture2D<min16float4> picture;

min16float4 main(min16float4 tint : TINT, float4 at : SV_Position) : SV_Target {
    return picture[at.xy] * tint;
}

//! pixel main
//! options relaxed-precision
//! lacks RelaxedPrecision
Texture2D<half4> picture;

float4 main(half4 tint : TINT, float4 at : SV_Position, nointerpolation int large : LARGE) : SV_Target {
    // The conversion must see all the bits of its operand.
    min16float converted = large;
    return picture[at.xy] * tint + converted * at.z;
}

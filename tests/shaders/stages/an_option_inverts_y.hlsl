//! options invert-y
//! pixel main
//! target 1x2 R32f -> ~0.75 ~0.25
float main(float2 uv : TEXCOORD0) : SV_Target {
    return uv.y;
}

//! pixel main
#pragma dxc diagnostic error "-Wdivergent-gradient"
Texture2D image;
SamplerState smooth;
bool enabled;

float4 main(float2 uv : TEXCOORD0, nointerpolation uint kind : KIND) : SV_Target {
    float4 colour = 0;
    if (enabled || kind == 1) colour += image.Sample(smooth, uv);
    if (uv.x > 0.5) {
        colour += image.SampleLevel(smooth, uv, 0);
        colour += image.Sample(smooth, uv);  //= error: only some invocations
    }
    return colour + ddx(uv.x);
}

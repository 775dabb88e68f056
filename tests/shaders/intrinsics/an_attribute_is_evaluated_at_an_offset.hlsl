//! pixel main
//! target 1x1 R32f
//! wgpu-refuses no `EvaluateAttribute` functions
struct Input { float2 uv : TEXCOORD0; };

float main(Input input) : SV_Target {
    show(EvaluateAttributeSnapped(input.uv, int2(4, -4)));  //= ~0.75 ~0.25
    show(EvaluateAttributeCentroid(input.uv.y));            //= ~0.5
    show(EvaluateAttributeAtSample(input.uv, 0));           //= ~0.5 ~0.5
    return 0;
}

//! pixel main
//! texture 0 2x2 levels=2 Depth = 0.1*4 0.9
//! sampler 1 compare
//! wgpu-refuses no comparison at a chosen level
Texture2D<float> shadow;
SamplerComparisonState less;

void main() {
    show(shadow.SampleCmpLevel(less, 0.5, 0.5, F(0)));                       //= 0.0
    show(shadow.SampleCmpLevel(less, 0.5, 0.5, F(1)));                       //= 1.0
    show(shadow.SampleCmpGrad(less, 0.5, 0.5, float2(1, 0), float2(0, 1)));  //= 1.0
    show(shadow.SampleCmpBias(less, 0.5, 0.5, 0));                           //= 0.0
    show(shadow.GatherCmpRed(less, 0.5, 0.05));                              //= 1.0*4
}

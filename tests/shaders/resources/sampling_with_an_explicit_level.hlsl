//! texture 0 2x2 levels=2 R32f = 1.0 2.0 3.0 4.0, 9.0
//! sampler 1
//! sampler 2 linear
//! sampler 3 wrap
Texture2D<float> image;
SamplerState nearest, blending, wrapping;

[numthreads(1, 1, 1)]
void main() {
    show(image.SampleLevel(nearest, float2(0.75, 0.25), 0));         //= 2.0
    show(image.SampleLevel(nearest, 0.25, 0, int2(0, 1)));           //= 3.0
    show(image.SampleLevel(nearest, 0.25, 1));                       //= 9.0
    show(image.SampleLevel(blending, 0.5, 0));                       //= ~2.5
    show(image.SampleLevel(wrapping, float2(1.25, -0.25), 0));       //= 3.0
    show(image.SampleGrad(nearest, 0.25, float2(1, 0), float2(0, 1)));      //= 9.0
    show(image.SampleGrad(nearest, 0.25, float2(0.5, 0), float2(0, 0.5)));  //= 1.0
}

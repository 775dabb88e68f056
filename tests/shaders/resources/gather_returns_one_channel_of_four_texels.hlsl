//! texture 0 2x2 Rg32f = 1.0 10.0 2.0 20.0 3.0 30.0 4.0 40.0
//! sampler 1
Texture2D<float2> image;
SamplerState nearest;

[numthreads(1, 1, 1)]
void main() {
    show(image.Gather(nearest, 0.5));                  //= 3.0 4.0 2.0 1.0
    show(image.GatherGreen(nearest, 0.5));             //= 30.0 40.0 20.0 10.0
    show(image.GatherRed(nearest, 0.5, int2(1, 0)));   //= 4.0 4.0 2.0 2.0
}

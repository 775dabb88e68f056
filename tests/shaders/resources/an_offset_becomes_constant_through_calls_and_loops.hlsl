//! texture 0 2x2 R32f = 1.0 2.0 3.0 4.0
//! sampler 1
Texture2D<float> image;
SamplerState nearest;

float tap(int2 offset) { return image.SampleLevel(nearest, 0.25, 0, offset); }

[numthreads(1, 1, 1)]
void main() {
    for (int y = 0; y < 2; ++y)
        for (int x = 0; x < 2; ++x)
            show(tap(int2(x, y)));  //= 1.0 2.0 3.0 4.0
}

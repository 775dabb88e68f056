//! combined 0 2x1 R32f = 1.0 2.0
vk::SampledTexture2D<float> image;

[numthreads(1, 1, 1)]
void main() {
    show(image.SampleLevel(float2(0.75, 0.5), 0));  //= 2.0
}

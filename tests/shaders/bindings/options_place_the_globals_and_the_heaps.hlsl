//! options vulkan1.2 globals=1.4 resource-heap=2.1 sampler-heap=2.5
//! uniform 1.4 = 0.5
//! texture 2.1 2x1 R32f = 2.0 6.0
//! sampler 2.5 wrap
//! sampler 2.5 linear
float u;

[numthreads(1, 1, 1)]
void main() {
    Texture2D<float> image = ResourceDescriptorHeap[0];
    SamplerState wrapping = SamplerDescriptorHeap[0];
    SamplerState blending = SamplerDescriptorHeap[U(1)];
    show(image.SampleLevel(wrapping, u + 0.75, 0));  //= 2.0
    show(image.SampleLevel(blending, u, 0));         //= ~4.0
}

//! options vulkan1.2
//! storage 0 = 10
//! storage 0 = 20 -> 30
//! wgpu-refuses cannot bind `ResourceDescriptorHeap` as two types at once
[numthreads(1, 1, 1)]
void main() {
    StructuredBuffer<int> input = ResourceDescriptorHeap[0];
    RWStructuredBuffer<int> output = ResourceDescriptorHeap[U(1)];
    output[0] += input[0];
}

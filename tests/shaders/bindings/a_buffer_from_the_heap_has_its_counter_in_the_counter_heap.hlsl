//! options vulkan1.2 resource-heap=0 counter-heap=1.2
//! storage 0 = 0
//! storage 0 = 0 0 0 -> 0 0 7
//! storage 1.2 = 9 -> 9
//! storage 1.2 = 2 -> 3
//! wgpu-refuses no arrays of buffers in SPIR-V
[numthreads(1, 1, 1)]
void main() {
    AppendStructuredBuffer<int> list = ResourceDescriptorHeap[U(1)];
    list.Append(7);
}

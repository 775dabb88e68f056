//! has OpDecorate %ResourceDescriptorHeap Coherent
//! wgpu-refuses arrays of buffers in SPIR-V
struct Queue { globallycoherent RWByteAddressBuffer words; };

[numthreads(1, 1, 1)]
void main(uint group : SV_GroupID) {
    Queue queue;
    queue.words = ResourceDescriptorHeap[2];
    queue.words.Store(4 * group, 1);
}

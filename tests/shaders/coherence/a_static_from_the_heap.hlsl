//! has OpDecorate %ResourceDescriptorHeap Coherent
//! wgpu-refuses arrays of buffers in SPIR-V
static globallycoherent RWByteAddressBuffer words = ResourceDescriptorHeap[2];

[numthreads(1, 1, 1)]
void main(uint group : SV_GroupID) {
    words.Store(4 * group, 1);
}

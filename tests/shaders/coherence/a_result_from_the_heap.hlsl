//! has OpDecorate %ResourceDescriptorHeap Coherent
//! wgpu-refuses arrays of buffers in SPIR-V
globallycoherent RWStructuredBuffer<uint> find(uint index) { return ResourceDescriptorHeap[index]; }

[numthreads(1, 1, 1)]
void main(uint group : SV_GroupID) {
    find(2)[group] = 1;
}

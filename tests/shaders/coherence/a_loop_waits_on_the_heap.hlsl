//! has OpLoopMerge
//! has OpDecorate %ResourceDescriptorHeap Coherent
//! wgpu-refuses arrays of buffers in SPIR-V
[numthreads(1, 1, 1)]
void main(uint group : SV_GroupID) {
    globallycoherent RWStructuredBuffer<uint> flags = ResourceDescriptorHeap[2];
    while (flags[group] == 0) {}
}

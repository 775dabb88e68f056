//! has OpDecorate %ResourceDescriptorHeap Coherent
//! wgpu-refuses arrays of buffers in SPIR-V
void find(out RWByteAddressBuffer found) { found = ResourceDescriptorHeap[2]; }

[numthreads(1, 1, 1)]
void main(uint group : SV_GroupID) {
    globallycoherent RWByteAddressBuffer words;
    find(words);
    words.Store(4 * group, 1);
}

//! has OpLoopMerge
//! wgpu-refuses arrays of buffers in SPIR-V
globallycoherent RWByteAddressBuffer flags[2];

[numthreads(1, 1, 1)]
void main(uint group : SV_GroupID) {
    while (flags[1].Load(4 * group) == 0) {}
}

//! options vulkan1.2
//! has NonUniform
//! storage 0 = 10
//! storage 0 = 20
//! wgpu-refuses no arrays of buffers in SPIR-V
StructuredBuffer<int> buffers[];

[numthreads(2, 1, 1)]
void main(uint index : SV_GroupIndex) {
    show(int2(index, buffers[NonUniformResourceIndex(index)][0]));  //~ 0 10, 1 20
}

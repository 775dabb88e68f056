//! specialize 0 = 3
//! wgpu-refuses specialization constants in a workgroup's size in SPIR-V
[[vk::constant_id(0)]] const int width = 1;

[numthreads(width, 1, 1)]
void main(uint index : SV_GroupIndex) {
    show(int2(index, width));  //~ 0 3, 1 3, 2 3
}

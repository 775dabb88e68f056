//! options vulkan1.2
//! uniform 0 = 0ul
//! pointee 0 = 1.5 2u -> 1.5 9u
//! wgpu-refuses no buffer pointers
cbuffer Block { uint64_t address; };

[numthreads(1, 1, 1)]
void main() {
    show(vk::RawBufferLoad<float>(address));  //= 1.5
    vk::RawBufferStore<uint>(address + 4, vk::RawBufferLoad(address + 4) + 7);
}

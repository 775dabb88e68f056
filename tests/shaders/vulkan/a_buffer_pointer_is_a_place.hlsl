//! options vulkan1.2
//! uniform 0 = 0ul
//! pointee 0 = 1 2 -> 1 3
//! wgpu-refuses no buffer pointers
struct Pair { int a, b; };
cbuffer Block { vk::BufferPointer<Pair> pair; };

[numthreads(1, 1, 1)]
void main() {
    pair.Get().b += pair.Get().a;
}

//! has OpExtension "SPV_KHR_8bit_storage"
//! wgpu-refuses no `Int8`
using Byte = vk::SpirvType<21, 1, 1, vk::Literal<vk::integral_constant<uint, 8> >, vk::Literal<vk::integral_constant<uint, 0> > >;
struct Small { [[vk::ext_extension("SPV_KHR_8bit_storage")]] Byte value; };

template<class To, class From> [[vk::ext_instruction(113)]] To resize(From value);
RWStructuredBuffer<uint> cells;

[numthreads(1, 1, 1)]
void main() {
    Small small;
    small.value = resize<Byte>(cells[1]);
    cells[0] = resize<uint>(small.value);
}

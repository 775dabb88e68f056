//! has OpCapability Int8
//! has OpExtension "SPV_KHR_8bit_storage"
//! wgpu-refuses no `Int8`
using Byte [[vk::ext_extension("SPV_KHR_8bit_storage")]] =
    vk::SpirvType<21, 1, 1, vk::Literal<vk::integral_constant<uint, 8> >, vk::Literal<vk::integral_constant<uint, 0> > >;

template<class To, class From> [[vk::ext_instruction(113)]] To resize(From value);
RWStructuredBuffer<uint> cells;

[numthreads(1, 1, 1)]
void main() {
    cells[0] = resize<uint>(resize<Byte>(cells[1]));
}

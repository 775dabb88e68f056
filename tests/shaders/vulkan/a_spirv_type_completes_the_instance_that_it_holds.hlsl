//! has OpMemberName ... "second"
//! wgpu-refuses no such operation
template <class T> struct Pair { T first; T second; };
typedef vk::SpirvOpaqueType<28, Pair<float>, vk::integral_constant<uint, 2> > Pairs;

[[vk::ext_instruction(1)]] Pairs undefined();
[[vk::ext_instruction(83)]] Pairs copy(Pairs pairs);

[numthreads(1, 1, 1)]
void main() {
    copy(undefined());
}

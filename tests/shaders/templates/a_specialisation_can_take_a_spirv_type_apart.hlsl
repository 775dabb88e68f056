template<uint Bits> using Integer =
    vk::SpirvType<21, Bits / 8, Bits / 8, vk::Literal<vk::integral_constant<uint, Bits> >, vk::Literal<vk::integral_constant<uint, 0> > >;

template<class T> struct Width { static const int value = 0; };
template<uint Size, uint Align, class I, I Bits, class Sign>
struct Width<vk::SpirvType<21, Size, Align, vk::Literal<vk::integral_constant<I, Bits> >, Sign> > { static const int value = Bits; };

[numthreads(1, 1, 1)]
void main() {
    show(int2(Width<Integer<8> >::value, Width<uint>::value));  //= 8 0
}

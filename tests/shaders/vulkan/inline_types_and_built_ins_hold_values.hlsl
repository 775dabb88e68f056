typedef vk::SpirvType</* OpTypeInt */ 21, 4, 4, vk::Literal<vk::integral_constant<uint, 32> >,
                      vk::Literal<vk::integral_constant<bool, false> > > Word;
[[vk::ext_instruction(/* OpBitcast */ 124)]] Word to_word(float x);
[[vk::ext_instruction(/* OpBitcast */ 124)]] int to_int(Word x);
[[vk::ext_builtin_input(/* NumWorkgroups */ 24)]] static const uint3 groups;

[numthreads(1, 1, 1)]
void main() {
    Word word = to_word(F(1));
    show(to_int(word));  //= 1065353216
    show(groups);        //= 1u 1u 1u
}

[[vk::ext_instruction(/* OpISub */ 130)]] int subtract(int a, int b);
[[vk::ext_instruction(/* FSign */ 6, "GLSL.std.450")]] float float_sign(float x);

[numthreads(1, 1, 1)]
void main() {
    show(subtract(I(7), 9));    //= -2
    show(float_sign(F(-3)));    //= -1.0
}

[[vk::constant_id(0)]] const uint divisor = 0;
[[vk::constant_id(1)]] const int position = 40;

[numthreads(1, 1, 1)]
void main() {
    int list[3] = { I(1), 2, 3 };
    show(divisor > 0 ? U(9) % divisor : 6);  //= 6u
    if (position < 3) show(list[position]);  //= never
    if (position < 32) show(U(1) << position);  //= never
    show(int2(divisor, position)[I(1)]);     //= 40
}

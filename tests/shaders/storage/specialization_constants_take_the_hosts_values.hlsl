//! specialize 1 = 40
//! specialize 7 = false
[[vk::constant_id(1)]] const int count = 3;
[[vk::constant_id(2)]] const float scale = 1.5;
[[vk::constant_id(7)]] const bool enabled = true;
static const int doubled = count * 2;

[numthreads(1, 1, 1)]
void main() {
    show(int2(count, doubled));   //= 40 80
    show(scale);                  //= 1.5
    if (enabled) show(I(1));      //= never
}

//! storage 0 = 10
//! storage 1 = 11
//! storage 2 = 12
//! storage 3 = 13
//! storage 1.5 = 15
//! storage 2.4 = 24
StructuredBuffer<int> first_free;
StructuredBuffer<int> registered : register(t0);
[[vk::binding(2)]] StructuredBuffer<int> bound : register(t7);
StructuredBuffer<int> second_free;
StructuredBuffer<int> spaced : register(t5, space1);
[[vk::binding(4, 2)]] StructuredBuffer<int> in_set;

[numthreads(1, 1, 1)]
void main() {
    show(int4(registered[0], first_free[0], bound[0], second_free[0]));  //= 10 11 12 13
    show(int2(spaced[0], in_set[0]));                                    //= 15 24
}

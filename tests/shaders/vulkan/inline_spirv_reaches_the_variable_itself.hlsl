//! storage 0 = 10 -> 14
RWStructuredBuffer<uint> cell;

using Pointer = vk::SpirvOpaqueType<32, vk::Literal<vk::integral_constant<uint, 7> >, int>;
[[vk::ext_instruction(65)]] Pointer lane_of([[vk::ext_reference]] int3 whole, uint lane);
[[vk::ext_instruction(62)]] void store(Pointer pointer, int value);
[[vk::ext_instruction(234)]] uint atomic_add([[vk::ext_reference]] uint place, uint scope, uint order, uint value);

struct Lanes {
    int3 values;
    void set(uint lane, int value) { store(lane_of(values, lane), value); }
};
void count(inout uint place) { atomic_add(place, 1, 0, 1); }

[numthreads(4, 1, 1)]
void main() {
    Lanes lanes = { 1, 2, 3 };
    lanes.set(U(1), 20);
    show(lanes.values);  //~ 1 20 3
    count(cell[0]);
}

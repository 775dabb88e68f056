//! storage 0 = 0*2 -> 0 7
//! storage 1 = 1 -> 2
//! storage 2 = 0*2 -> 8 9
//! storage 3 = 0 -> 2
[[vk::binding(0), vk::counter_binding(1)]] AppendStructuredBuffer<int> odd;
[[vk::binding(2), vk::counter_binding(3)]] AppendStructuredBuffer<int> rest;
struct Sink { AppendStructuredBuffer<int> items; void push(int value) { items.Append(value); } };

[numthreads(1, 1, 1)]
void main() {
    for (int value = I(7); value < 10; ++value) {
        Sink sink;
        if (value == 7) sink.items = odd; else sink.items = rest;
        sink.push(value);
    }
}

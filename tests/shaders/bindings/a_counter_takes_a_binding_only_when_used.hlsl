//! storage 0 -> 5u
//! storage 1 -> 5u
//! storage 7 = 5 -> 6
RWStructuredBuffer<uint> plain;
[[vk::counter_binding(7)]] RWStructuredBuffer<uint> counted;

[numthreads(1, 1, 1)]
void main() {
    plain[0] = counted.IncrementCounter();
    counted.IncrementCounter();
    counted[0] = counted.DecrementCounter() - 1;
}

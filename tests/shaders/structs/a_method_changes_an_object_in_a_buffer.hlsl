//! storage 0 = 1 2 -> 1 12
struct Counter { int value; void add(int n) { value += n; } };
RWStructuredBuffer<Counter> counters;

[numthreads(1, 1, 1)]
void main() {
    counters[I(1)].add(10);
}

//! storage 0 = 0u -> 7u
//! storage 1 = 0u -> 8u
//! storage 2 = 5 -> 6
//! storage 3 = 2 -> 3
RWStructuredBuffer<uint> first;
RWStructuredBuffer<uint> second;

[numthreads(1, 1, 1)]
void main() {
    show(second.IncrementCounter());  //= 5u
    show(first.IncrementCounter());   //= 2u
    first[0] = 7;
    second[0] = 8;
}

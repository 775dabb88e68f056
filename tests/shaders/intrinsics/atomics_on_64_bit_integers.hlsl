//! storage 0 = 0xfffffffful -> 0x100000001ul
RWStructuredBuffer<uint64_t> cell;

[numthreads(1, 1, 1)]
void main() {
    uint64_t old;
    InterlockedAdd(cell[0], 2, old);
    show(old);  //= 0xfffffffful
}

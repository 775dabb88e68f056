//! storage 0 = 0xfffffffful 12ul 12ul 12ul 5ul 5ul 1ul 1ul -> 0x100000000ul 8ul 14ul 6ul -3l 9ul 7ul 4ul
//! wgpu-refuses no 64-bit atomics in memory of this layout
RWByteAddressBuffer cells;

[numthreads(1, 1, 1)]
void main() {
    uint64_t old, ten = U(10);
    cells.InterlockedAdd64(0, (uint64_t)1, old);
    show(old);  //= 0xfffffffful
    cells.InterlockedAnd64(8, ten);
    cells.InterlockedOr64(16, ten);
    cells.InterlockedXor64(24, ten);
    cells.InterlockedMin64(32, (int64_t)I(-3));
    cells.InterlockedMax64(40, (uint64_t)9);
    cells.InterlockedExchange64(48, (uint64_t)6, old);
    cells.InterlockedCompareStore64(48, (uint64_t)6, (uint64_t)7);
    cells.InterlockedCompareExchange64(56, (uint64_t)1, (uint64_t)4, old);
    show(old);  //= 1ul
}

//! storage 0 = 1.5 -0.0 2.0 -> 2.5 -0.0 8.0
RWByteAddressBuffer cells;

[numthreads(1, 1, 1)]
void main() {
    float old;
    cells.InterlockedExchangeFloat(0, 2.5, old);
    show(old);  //= 1.5
    cells.InterlockedCompareStoreFloatBitwise(4, 0.0, 7.0);
    cells.InterlockedCompareExchangeFloatBitwise(8, 2.0, 8.0, old);
    show(old);  //= 2.0
}

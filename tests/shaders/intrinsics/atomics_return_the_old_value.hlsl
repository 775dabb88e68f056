//! storage 0 = 10 -> 77
RWStructuredBuffer<int> cell;
groupshared uint shared_cell;

[numthreads(1, 1, 1)]
void main() {
    int old;
    InterlockedAdd(cell[0], 5, old);              show(old);  //= 10
    InterlockedMin(cell[0], -3, old);             show(old);  //= 15
    InterlockedMax(cell[0], 6, old);              show(old);  //= -3
    InterlockedAnd(cell[0], 3, old);              show(old);  //= 6
    InterlockedOr(cell[0], 8, old);               show(old);  //= 2
    InterlockedXor(cell[0], 3, old);              show(old);  //= 10
    InterlockedExchange(cell[0], 20, old);        show(old);  //= 9
    InterlockedCompareExchange(cell[0], 1, 2, old);   show(old);  //= 20
    InterlockedCompareExchange(cell[0], 20, 30, old); show(old);  //= 20
    InterlockedCompareStore(cell[0], 30, 77);
    shared_cell = 1;
    InterlockedMax(shared_cell, 0x80000000);
    show(shared_cell);                            //= 0x80000000u
}

//! storage 0 = 0u 0u -> 0x15u 0xffffffffu
struct Packed {
    uint low : 3;
    uint : 0;
    uint high : 2;
    int whole : 32;
    int : 0;
};
RWStructuredBuffer<Packed> cells;

[numthreads(1, 1, 1)]
void main() {
    Packed packed = { U(5), 1, 2, I(-1), 1 };
    cells[0] = packed;
    Packed copy = { packed };
    show(copy.high);  //= 2u
    show(copy.whole);  //= -1
    show(sizeof(Packed));  //= 8u
}

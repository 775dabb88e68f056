//! storage 0 = 5 5 -> 5 1
struct Pair { int a, b; };
RWStructuredBuffer<Pair> stored;
groupshared int shared_cell;
static int table[3] = { 5, 5, 5 };

void maybe(bool writes, out int x) { if (writes) x = 1; }
void onlySecond(out Pair pair) { pair.b = 1; }
void onlyOne(out int cells[3], int at) { cells[at] = 1; }

[numthreads(1, 1, 1)]
void main() {
    int cells[3] = { 5, 5, 5 };
    maybe(B(false), cells[I(1)]);
    onlyOne(cells, I(2));
    show(int3(cells[0], cells[1], cells[2]));  //= 5 5 1

    maybe(B(false), table[I(1)]);
    onlyOne(table, I(0));
    show(int3(table[0], table[1], table[2]));  //= 1 5 5

    shared_cell = 5;
    maybe(B(false), shared_cell);
    show(shared_cell);  //= 5

    float converted = 5;
    maybe(B(false), converted);
    show(converted);  //= 5.0

    onlySecond(stored[0]);
}

static const int part[4096] = (int[4096])7;
#define FOUR_PARTS part, part, part, part

static const int table[] = { FOUR_PARTS, FOUR_PARTS, FOUR_PARTS, FOUR_PARTS };  //= error: has 65536 elements

RWStructuredBuffer<int> cells;

[numthreads(1, 1, 1)]
void main() {
    cells[0] = table[cells[1]];
}

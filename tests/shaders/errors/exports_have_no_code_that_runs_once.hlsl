//! library
RWStructuredBuffer<uint> cells;
uint start;
static uint position = start;  //= error: has to start as a constant
static const uint first = cells[0];  //= error: cannot run the initialiser of `first` just once

export uint advance() { return position++; }
export uint initial() { return first; }

export int sum(int x) {
    static int total = x;  //= error: has to start as a constant
    return total += x;
}

static const int COUNT = first; //= error: cannot find `first`
groupshared float table[COUNT];

[numthreads(COUNT, 1, 1)]
void main() {
    const int size = second; //= error: cannot find `second`
    static const int rows = third; //= error: cannot find `third`
    float grid[rows][size];
    switch (size) {
        case COUNT: break;
    }
}

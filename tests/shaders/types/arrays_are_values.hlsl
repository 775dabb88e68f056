typedef int Three[3];

Three reversed(int list[3]) {
    int first = list[0];
    list[0] = list[2];
    list[2] = first;
    return list;
}

[numthreads(1, 1, 1)]
void main() {
    int a[3] = { I(1), 2, 3 };
    int b[3] = reversed(a);
    show(int2(a[0], b[0]));      //= 1 3
    a = b;
    b[I(1)] = 9;
    show(int2(a[1], b[1]));      //= 2 9
    int grid[2][3] = { a, b };
    grid[I(0)][I(2)] += 10;
    show(int2(grid[0][2], grid[I(1)][1]));  //= 11 9
    show(reversed(b)[I(0)]);     //= 1
}

static int index = 0;
void set(out int x) { index = 1; x = 9; }

[numthreads(1, 1, 1)]
void main() {
    int list[2] = { 1, 2 };
    index = I(0);
    set(list[index]);
    show(int2(list[0], list[1]));  //= 9 2
}

[numthreads(1, 1, 1)]
void main() {
    int a = 1, b = 2, c = 3, last = 0;
    for (int i = 0; i < I(4); ++i) {
        last = a;
        a = b;
        b = c;
        c = last;
        if (i == I(3)) break;
        last = -1;
    }
    show(int4(a, b, c, last));  //= 2 3 1 1
}

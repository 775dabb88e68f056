[numthreads(1, 1, 1)]
void main() {
    int a = I(1), b = I(2), square;
    for (int i = 0; ; i++) {
        square = i * i;
        if (i == I(3)) break;
        int swapped = a;
        a = b;
        b = swapped;
    }
    show(int3(a, b, square));  //= 2 1 9

    int sum = 0, before = 0, n = I(0);
    do {
        before = n++;
        if (n == 2) continue;
        sum += n;
    } while (n < 4);
    show(int3(sum, before, n));  //= 8 3 4
}

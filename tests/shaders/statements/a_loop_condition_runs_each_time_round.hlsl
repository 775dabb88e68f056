bool below(inout int value, int limit) { return value++ < limit; }

[numthreads(1, 1, 1)]
void main() {
    int n = I(0), total = 0;
    while (below(n, 3) && n != 5) total += n;
    show(int2(n, total));  //= 4 6
    do { if (n & 1) continue; total += 100; } while (below(n, 7));
    show(int2(n, total));                                                   //= 8 206
    for (int a = 0, b = I(5); a < b; a += b > 3 ? 1 : 2, --b) show(a * b);  //= 0 4 6
    int left = I(2);
    while (int step = left--) show(step);  //= 2 1
}

[numthreads(1, 1, 1)]
void main() {
    for (int i = 0; i < I(6); ++i) {
        if (i == 1) continue;
        if (i == 4) break;
        show(i);                  //= 0 2 3
    }
    int n = I(0);
    do {
        if (++n < 3) continue;
        show(n);                  //= 3 4
    } while (n < 4);
    do show(n); while (false);    //= 4
    while (n--) show(n);          //= 3 2 1 0
    for (;;) if (++n > I(2)) break;
    show(n);                      //= 3
    for (int a = 0, b = I(5); a < b; a++, b--) show(a * b);  //= 0 4 6
}

struct Pair { int a; float b[2]; };

[numthreads(1, 1, 1)]
void main() {
    Pair x = { 1, 2, 3 }, y = { 4, 5, 6 };
    Pair chosen = x;
    if (B(true)) chosen = y;
    y.b[1] = 0;
    show(chosen.b[1]);  //= 6.0
    struct { int n; } unnamed = { 7 };
    show(unnamed.n);    //= 7
}

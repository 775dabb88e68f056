struct Four { int a, b, c, d; };
struct Sixteen { Four a, b, c, d; };
struct Large {
    Sixteen a, b, c, d, e, f, g;
    void add(int more) { g.d.d += more; }
};

int alias(inout Large first, inout Large second) {
    first.a.a.a = 9;
    return second.a.a.a;
}
void raise(inout Large large) { large.add(1); }

[numthreads(1, 1, 1)]
void main() {
    Large large = (Large)I(1);
    Large before = large;
    for (int i = 0; i < I(3); i++) raise(large);
    show(int2(before.g.d.d, large.g.d.d));  //= 1 4
    show(alias(large, large));              //= 1
    if (B(true)) large = before;
    show(large.g.d.d);                      //= 1
}

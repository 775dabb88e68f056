// As in DXC, `const` does not keep a method from its object, or from an `inout` argument.
struct Random {
    int state;
    int next() { return ++state; }
    int viaConst() const { return next(); }
    void advance(inout Random other) { other.state += 10; }
};
typedef const Random FixedRandom;
struct Holder { FixedRandom random; };

int two(const Random random) {
    int first = random.next();
    return first * 10 + random.next();
}

[numthreads(1, 1, 1)]
void main() {
    const Random fixed = { 1 };
    show(two(fixed));   //= 23
    for (int i = 0; i < I(2); i++) fixed.next();
    show(fixed.state);  //= 3

    Random plain = { I(0) };
    for (int j = 0; j < I(3); j++) plain.viaConst();
    show(plain.state);  //= 3
    plain.advance(fixed);
    show(fixed.state);  //= 13

    Holder holder = { I(5) };
    for (int k = 0; k < I(2); k++) holder.random.next();
    show(holder.random.state);  //= 7
}

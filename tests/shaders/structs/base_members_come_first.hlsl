struct Base {
    int a;
    int name() { return 1; }
    void bump() { a++; }
};
class Derived : Base {
    int b;
    int name() { return 20 + Base::name(); }
};

int take(Base base) { return base.a + base.name(); }
void reset(inout Base base) { base.a = 0; }

[numthreads(1, 1, 1)]
void main() {
    Derived d = { I(5), 6 };
    d.bump();
    show((int2)d);                   //= 6 6
    show(int2(d.name(), take(d)));   //= 21 7
    reset(d);
    show(int2(d.a, d.b));            //= 0 6
}

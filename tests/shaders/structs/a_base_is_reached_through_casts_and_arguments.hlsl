//! storage 0 = 1 2 3 -> 21 2 3
struct Base { int a; void twice() { a *= 2; } int name() { return 1; } };
struct Middle : Base { int b; int name() { return 10 + Base::name(); } };
struct Leaf : Middle { int c; };
RWStructuredBuffer<Leaf> leaves;

void grow(inout Base base) { base.a += 10; }

[numthreads(1, 1, 1)]
void main() {
    grow(leaves[0]);
    grow((Base)leaves[0]);
    Leaf leaf = leaves[0];
    leaf.twice();
    Base sliced = leaf;
    show(sliced.a);             //= 42
    show(leaf.name());          //= 11
    show(((Base)leaf).name());  //= 1
    show(leaf.Base::name());    //= 1
}

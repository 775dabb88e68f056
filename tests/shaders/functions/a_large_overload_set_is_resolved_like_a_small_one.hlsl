struct Base { int x; };
struct Derived : Base {};

int pick(int a, float b) { return 1; }
int pick(uint a, int b) { return 2; }
int pick(float a, int b) { return 3; }
int pick(float a, float2 b) { return 4; }
int pick(Base a, int b) { return 5; }
template <typename T> int pick(T a, bool b) { return 6; }

[numthreads(1, 1, 1)]
void main() {
    show(pick(U(1), I(1))); //= 2
    show(pick(1.0, 1)); //= 3
    show(pick(F(1), F(1).xx)); //= 4
    show(pick((Derived)0, I(1))); //= 5
    show(pick(F(1), B(true))); //= 6
}

struct Pair { int a; float2 b; };

[numthreads(1, 1, 1)]
void main() {
    Pair first = { 1, 2, 3 }, second = { 4, 5, 6 };
    show((B(false) ? first : second).b);  //= 5.0 6.0
    float2x2 m = B(true) ? float2x2(1, 2, 3, 4) : 0;
    show(m);                           //= 1.0 2.0, 3.0 4.0
    show(select(m > 2, m, -1));        //= -1.0 -1.0, 3.0 4.0
    show(B(true) ? int2(1, 2) : 0.5);  //= 1.0 2.0
    int calls = 0;
    Pair third = B(true) ? first : (calls++, second);
    show(third.a + calls);  //= 1
}

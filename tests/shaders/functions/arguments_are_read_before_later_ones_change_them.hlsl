int bump(inout int value) { return ++value; }
int digits(int a, int b, int c) { return a * 100 + b * 10 + c; }
static int shared_value;
int change() { shared_value = 9; return 1; }

[numthreads(1, 1, 1)]
void main() {
    int n = I(1);
    show(digits(n, bump(n), n));  //= 122
    show(int3(n++, n++, n));      //= 2 3 4
    shared_value = I(2);
    show(shared_value + change());  //= 3
    int list[3] = { n, n += 2, n };
    show(digits(list[0], list[1], list[2]));  //= 466
}

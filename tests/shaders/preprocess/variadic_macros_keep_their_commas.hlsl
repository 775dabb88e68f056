#define FIRST(a, ...) a
#define REST(a, ...) __VA_ARGS__
#define FOURTH(a, b, c, d, ...) d
#define COUNT(...) FOURTH(__VA_ARGS__, 3, 2, 1, 0)

[numthreads(1, 1, 1)]
void main() {
    show(int2(REST(1, 2, 3)));       //= 2 3
    show(FIRST(int2(4, 5), 6));      //= 4 5
    show(int2(COUNT(a), COUNT(a, (b, c), d)));  //= 1 3
}

#define NOTHING
#define SUM(first, ...) (first __VA_OPT__(+ dot(int2(__VA_ARGS__), 1)))
#define NAME(stem, ...) stem ## __VA_OPT__(_long) ## _name

[numthreads(1, 1, 1)]
void main() {
    show(int3(SUM(1), SUM(1, 2, 3), SUM(1, NOTHING)));  //= 1 6 1
    int a_name = 1, a_long_name = 2;
    show(int2(NAME(a), NAME(a, x)));  //= 1 2
}

constexpr int COUNT = 2; //= error: no `constexpr`
constexpr float twice(float x) { return 2 * x; } //= error: no `constexpr`
union Bits { uint word; float real; }; //= error: no `union`
struct Shape {
    virtual float area() { return 0; } //= error: no `virtual`
};
static_assert(sizeof(float) == 8, "too small"); //= error: too small

[numthreads(1, 1, 1)]
void main() {
    float values[COUNT];
    signed int sign = twice(1); //= error: no `signed`
    long total = sign; //= error: `int64_t`
    Bits bits;
    bits.word = 1;
}

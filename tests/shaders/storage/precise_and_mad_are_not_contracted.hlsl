//! has NoContraction
[numthreads(1, 1, 1)]
void main() {
    // The exact product is 1 + 2^-11 + 2^-24, and rounding it first loses the last term.
    float a = F(1.000244140625);
    precise float difference = a * a - F(1.00048828125);
    show(difference);                //= 0.0
    show(mad(F(2), 3, 4));           //= 10.0
    show(mad(int2(I(2), 3), 3, -4)); //= 2 5
}

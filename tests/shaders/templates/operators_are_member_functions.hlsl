struct Complex {
    float re, im;
    Complex operator+(Complex o) { Complex c = { re + o.re, im + o.im }; return c; }
    Complex operator*(Complex o) { Complex c = { re * o.re - im * o.im, re * o.im + im * o.re }; return c; }
    Complex operator*(float k) { Complex c = { re * k, im * k }; return c; }
    bool operator<(Complex o) { return re < o.re; }
    float operator[](int i) { return i == 0 ? re : im; }
    float operator()(float a, float b) { return re * a + im * b; }
};

[numthreads(1, 1, 1)]
void main() {
    Complex a = { F(1), 2 }, b = { 3, F(4) };
    Complex c = a + a * b * 2.0f;
    show(float2(c[0], c[1]));  //= -9.0 22.0
    show(a < b);               //= true
    show(a(10, 100));          //= 210.0
}

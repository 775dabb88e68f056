static const int scale = 2;
int width(float value) { return 1; }

namespace shapes {
    template<class T> int measure(T value) { return scale * width(value); }
    static const int scale = 100;
}
struct Disc { float radius; };
int width(int value) { return 5; }
int width(Disc disc) { return 7; }

[numthreads(1, 1, 1)]
void main() {
    show(shapes::measure(I(3)));  //= 2
    Disc disc = { 1 };
    show(shapes::measure(disc));  //= 14
}

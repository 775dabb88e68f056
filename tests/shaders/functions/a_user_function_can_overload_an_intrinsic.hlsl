struct Span { float from, to; };
float length(Span s) { return s.to - s.from; }

[numthreads(1, 1, 1)]
void main() {
    Span s = { F(1), 4 };
    show(length(s));                //= 3.0
    show(length(float2(F(3), 4)));  //= ~5.0
    float step = 2, distance = 3;
    show(step * distance);          //= 6.0
}

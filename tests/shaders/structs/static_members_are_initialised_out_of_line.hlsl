namespace tuning {
    struct Curve {
        static const int COUNT = 2;
        static const float2 points[COUNT];
        static float2x2 basis;
        static float at(int index);
    };
    const float2 Curve::points[Curve::COUNT] = { 1, 2, 3, 4 };
}
float2x2 tuning::Curve::basis = { points[1], points[0] };
float tuning::Curve::at(int index) { return basis[index].y; }

[numthreads(1, 1, 1)]
void main() {
    show(tuning::Curve::at(I(0)));  //= 4.0
    tuning::Curve curve;
    curve.basis._22 = 9;
    show(curve.at(1));  //= 9.0
}

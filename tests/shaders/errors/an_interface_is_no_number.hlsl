interface Shape { float area(); };
struct Holder { Shape shape; };

[numthreads(1, 1, 1)]
void main() {
    Shape shape;
    Holder holder;
    float direct = (float)shape;  //= error: cannot cast `Shape` to `float`
    float nested = (float)holder;  //= error: cannot cast `Holder` to `float`
}

//! options legacy
interface Shape { float area(); };
class Square : Shape { float side; float area() { return side * side; } };

Shape make(float side) { Square square; square.side = side; return square; }
float doubled(Shape shape) { return 2 * shape.area(); }

[numthreads(1, 1, 1)]
void main() {
    Shape shape;
    shape = make(F(3));
    show(doubled(shape));  //= 18.0
}

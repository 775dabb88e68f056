//! options legacy
interface Shape { float area(); };
class Square : Shape { float side; float area() { return side * side; } };
class Strip : Shape { float width, height; float area() { return width * height; } };

float twice(Shape shape) { return 2 * shape.area(); }

[numthreads(1, 1, 1)]
void main() {
    Square square = { F(3) };
    Strip strip = { F(2), 5 };
    show(float2(twice(square), twice(strip)));  //= 18.0 20.0
    Shape later;
    later = strip;
    show(later.area());                         //= 10.0
}

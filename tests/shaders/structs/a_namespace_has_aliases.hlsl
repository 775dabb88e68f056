namespace geometry { namespace flat {
    template <typename T> struct Box { T side; };
    int area(int side) { return side * side; }
} }
namespace plane = geometry::flat;

[numthreads(1, 1, 1)]
void main() {
    namespace near = plane;
    static_assert(sizeof(near::Box<int>) == 4);
    plane::Box<int> box = { I(3) };
    show(near::area(box.side)); //= 9
}

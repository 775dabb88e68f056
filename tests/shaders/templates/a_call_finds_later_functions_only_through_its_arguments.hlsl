int kind(float value) { return 1; }
int width(float2 value) { return 1; }

namespace tools {
    int level(float value) { return 1; }
    template<class T> T magnitude(T value) { return abs(value); }
    template<class T> int kind_of(T value) { return kind(value); }
    template<class T> int level_of(T value) { return level(value); }
    template<class T> int qualified_level(T value) { return tools::level(value); }
    template<class T> int width_of(T value) { return width(value); }
    template<class T> struct Box { T held; };
    int abs(int value) { return 77; }
    int level(int value) { return 2; }
    int level(int2 value) { return 3; }
}

namespace late { int kind(int value) { return 2; } }
using namespace late;

namespace shapes {
    struct Disc { float radius; };
    enum Side { LEFT };
    int kind(Disc disc) { return 3; }
    int kind(Side side) { return 4; }
    int kind(Disc discs[2]) { return 5; }
    int kind(tools::Box<Disc> box) { return 6; }
}
struct Ring : shapes::Disc { float hole; };
int width(int2 value) { return 2; }

[numthreads(1, 1, 1)]
void main() {
    show(tools::magnitude(I(-3)));  //= 3
    show(tools::kind_of(I(0)));  //= 1
    show(tools::level_of(I(0)));  //= 1
    show(tools::qualified_level(I(0)));  //= 1

    // A vector belongs to the global namespace.
    show(tools::level_of(int2(I(0), 0)));  //= 1
    show(tools::width_of(int2(I(0), 0)));  //= 2

    shapes::Disc discs[2] = { 1, 2 };
    Ring ring = { 2, 1 };
    tools::Box<shapes::Disc> box = { 1 };
    show(tools::kind_of(discs[0]));  //= 3
    show(tools::kind_of(ring));  //= 3
    show(tools::kind_of(shapes::LEFT));  //= 4
    show(tools::kind_of(discs));  //= 5
    show(tools::kind_of(box));  //= 6
}

static const int value = 1;
namespace outer {
    static const int value = 2;
    namespace inner {
        struct Box { int content; };
        int get() { return value; }
    }
}
namespace outer { int get() { return inner::get() * 10 + ::value; } }
namespace tools { int three() { return 3; } }
using namespace tools;

[numthreads(1, 1, 1)]
void main() {
    outer::inner::Box box = { outer::get() };
    show(int2(box.content, three()));  //= 21 3
}

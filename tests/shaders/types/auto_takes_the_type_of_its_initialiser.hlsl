//! storage 0 = 7
StructuredBuffer<int> numbers;
static const auto count = 2u;
struct Pair { float a, b; };
Pair pair(inout int calls) { Pair result = { ++calls, 4 }; return result; }

[numthreads(1, 1, 1)]
void main() {
    int calls = 0;
    auto made = pair(calls);
    auto ratio = 0.5;
    const auto buffer = numbers;
    float sizes[count] = { made.a, made.b };
    show(sizes[1] * ratio);  //= 2.0
    show(buffer[0] + calls);  //= 8
    for (auto i = 0; i < 1; i++) show(i);  //= 0
}

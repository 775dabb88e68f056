struct Range { int low, high; };

template<int N> int fromTemplate() { const int start = N; static int count = start; return count++; }

int next() {
    const int start = 5;
    const int steps[2] = { 1, start * 2 };
    static int count = start;
    static Range range = { steps[1], start };
    static float2 pair = float2(start, steps[0]);
    static const int fixed = start + 1;
    return count++ * 1000 + range.low++ * 10 + pair.y + fixed;
}

[numthreads(1, 1, 1)]
void main() {
    show(next());  //= 5107
    show(next());  //= 6117
    show(fromTemplate<3>() + fromTemplate<3>());  //= 7
}

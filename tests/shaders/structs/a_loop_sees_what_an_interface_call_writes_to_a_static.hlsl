interface Step { void take(); };

static int total;

template<int N> struct Add : Step {
    void take() { total += N; }
};

void repeat(Step step, int times) {
    for (int i = 0; i < times; i++) step.take();
}

[numthreads(1, 1, 1)]
void main() {
    Add<5> add;
    repeat(add, I(3));
    show(total);  //= 15
}

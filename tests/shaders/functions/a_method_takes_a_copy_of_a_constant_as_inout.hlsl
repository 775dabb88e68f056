struct State { int total; };
struct Sink {
    int drain(inout State state, inout int count) {
        int total = state.total + count;
        state.total = 0;
        count = 0;
        return total;
    }
};

[numthreads(1, 1, 1)]
void main() {
    const State state = { I(3) };
    const int count = 4;
    Sink sink;
    for (int i = 0; i < I(2); i++) {
        show(sink.drain(state, count));  //= 7 7
    }
    show(state.total);  //= 3
}

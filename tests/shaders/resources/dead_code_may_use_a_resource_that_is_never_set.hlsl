//! storage 0 = 7
// This holds without optimisation too.
StructuredBuffer<int> coarse;

struct Source {
    bool isCoarse;
    StructuredBuffer<int> coarse, fine;
    RWStructuredBuffer<int> log;

    int read() {
        if (isCoarse) return coarse[0];
        log[0] = 1;
        return fine[0];
    }
};

[numthreads(1, 1, 1)]
void main() {
    Source source;
    source.isCoarse = true;
    source.coarse = coarse;
    show(source.read());  //= 7
}

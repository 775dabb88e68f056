//! options legacy
//! texels 0 Rgba32f = 1.0 2.0 3.0 4.0
//! texels 1 Rg32i = 1 2 3 4
//! storage-texels 2 R32ui = 0u 7u 5u -> 1u 9u 5u
//! storage-texels 3 R32f = 1.5 -> 2.5
Buffer<float2x2> matrices;
Buffer<int2> pairs;
RWBuffer<uint> words;
RWBuffer<float> numbers;

int second(Buffer<int2> source, uint at) { return source[at].y; }

[numthreads(1, 1, 1)]
void main() {
    show(matrices[0][1]);        //= 3.0 4.0
    show(second(pairs, U(1)));   //= 4
    uint old;
    InterlockedMax(words[U(1)], 9, old);
    show(old);                   //= 7u
    InterlockedCompareExchange(words[0].x, 0, 1, old);
    show(old);                   //= 0u
    InterlockedCompareStore(words[2], 4, 6);
    numbers[0]++;
}

struct Pair { uint a, b; };

[numthreads(1, 1, 1)]
void main() {
    const Pair spare;
    const uint counts[2];
    show(sizeof(spare) + sizeof(counts));  //= 16u
}

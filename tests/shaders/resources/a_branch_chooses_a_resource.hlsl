//! storage 0 = 1 -> 11
//! storage 1 = 2 -> 122
RWStructuredBuffer<int> first, second;

RWStructuredBuffer<int> pick(bool which) {
    if (which) return first;
    return second;
}

[numthreads(1, 1, 1)]
void main() {
    pick(B(true))[0] += 10;
    pick(B(false))[0] += 20;
    RWStructuredBuffer<int> chosen = first;
    if (B(true)) chosen = second;
    chosen[0] += 100;
}

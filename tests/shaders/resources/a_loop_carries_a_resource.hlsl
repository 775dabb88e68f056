//! storage 0 = 1 -> 12
//! storage 1 = 10 -> 23
RWStructuredBuffer<int> ping, pong;

void swap(inout RWStructuredBuffer<int> a, inout RWStructuredBuffer<int> b) {
    RWStructuredBuffer<int> kept = a;
    a = b;
    b = kept;
}

[numthreads(1, 1, 1)]
void main() {
    RWStructuredBuffer<int> from = ping, to = pong;
    for (int i = 0; i < I(3); ++i) {
        to[0] += from[0];
        swap(from, to);
    }
    show(from[0]);  //= 23
}

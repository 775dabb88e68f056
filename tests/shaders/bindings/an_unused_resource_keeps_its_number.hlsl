//! storage 1 = 7
StructuredBuffer<int> unused;
StructuredBuffer<int> used;

[numthreads(1, 1, 1)]
void main() {
    show(used[0]);  //= 7
}

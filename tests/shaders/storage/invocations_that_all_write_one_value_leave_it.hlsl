//! interpreter-finds race
//! storage 0 = 0 -> 7
RWStructuredBuffer<int> flag;

[numthreads(4, 1, 1)]
void main() {
    flag[0] = I(7);
}

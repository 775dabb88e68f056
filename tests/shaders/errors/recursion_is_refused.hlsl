RWStructuredBuffer<int> data;
int down(int n) { return n > 0 ? down(n - 1) : 0; }  //= error: recursion

[numthreads(1, 1, 1)]
void main() {
    data[0] = down(data[0]);
}

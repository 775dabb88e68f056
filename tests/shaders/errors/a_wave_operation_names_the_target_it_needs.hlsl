RWStructuredBuffer<uint> data;

[numthreads(1, 1, 1)]
void main() {
    data[0] = WaveActiveSum(data[0]);  //= error: 1.1
}

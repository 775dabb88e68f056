//! storage 0 = 5
//! storage 1 = 6
StructuredBuffer<int> first;
cbuffer Group : register(b0) { StructuredBuffer<int> second; };
cbuffer Empty {};

[numthreads(1, 1, 1)]
void main() {
    show(first[0]);  //= 5
    show(second[0]);  //= 6
}

//! storage 0 = 3
//! uniform 1 = 4
cbuffer Mixed {
    int factor;
    StructuredBuffer<int> numbers;
};

[numthreads(1, 1, 1)]
void main() {
    show(numbers[0] * factor);  //= 12
}

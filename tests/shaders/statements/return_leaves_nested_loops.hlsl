//! storage 0 = 3 8 5 8
StructuredBuffer<int> numbers;

int2 find_pair(StructuredBuffer<int> list, int sum) {
    for (int i = 0; i < 4; ++i)
        for (int j = i + 1; j < 4; ++j)
            switch (list[i] + list[j] - sum) {
            case 0: return int2(i, j);
            }
    return -1;
}

[numthreads(1, 1, 1)]
void main() {
    for (int sum = 13; sum < I(17); sum += 3) show(find_pair(numbers, sum));  //= 1 2, 1 3
    show(find_pair(numbers, 1));  //= -1 -1
    if (B(true)) return;
    show(I(0));                   //= never
}

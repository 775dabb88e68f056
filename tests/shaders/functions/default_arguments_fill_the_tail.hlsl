static const int BASE = 100;
int sum(int a, int b = 10, int c = BASE);

[numthreads(1, 1, 1)]
void main() {
    show(int3(sum(I(1)), sum(1, 2), sum(1, 2, 3)));  //= 111 103 6
}

int sum(int a, int b, int c) { return a + b + c; }

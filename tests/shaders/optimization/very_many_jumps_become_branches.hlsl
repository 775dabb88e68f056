#define ONE(k) if (n > 0) { if (n == k) return k; ++passed; }
#define TEN(k) ONE(k) ONE(k + 1) ONE(k + 2) ONE(k + 3) ONE(k + 4) ONE(k + 5) ONE(k + 6) ONE(k + 7) ONE(k + 8) ONE(k + 9)
//! has OpSwitch
int find(int n, inout int passed) {
    TEN(1) TEN(11) TEN(21) TEN(31)
    return -1;
}

[numthreads(1, 1, 1)]
void main() {
    int passed = 0;
    show(find(I(38), passed));  //= 38
    show(passed);  //= 37
}

int later(int a);
int later(int a = 4);
int later(int a) { return a; }

[numthreads(1, 1, 1)]
void main() {
    int count = I(1);
    __decltype(count++ * 0.5f) half_way = 1.5;
    show(half_way);  //= 1.5
    show((__decltype(count))half_way + count);  //= 2
    show(later());  //= 4
}

template<class T> T twice(T value) {
    return add(value, value);  //= error: after the template
}
template<class T> T scaled(T value) {
    return value * scale;  //= error: after the template
}
int add(int a, int b) { return a + b; }
static const int scale = 2;

[numthreads(1, 1, 1)]
void main() {
    twice(scaled(int(1)));
}

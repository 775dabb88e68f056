template <typename T> T twice(T x) { return x + x; }
template <> bool twice<bool>(bool x) { return !x; }
template <typename T, int N> T total(vector<T, N> v) {
    T sum = 0;
    for (int i = 0; i < N; ++i) sum += v[i];
    return sum;
}
template <typename T> void swap(inout T a, inout T b) { T old = a; a = b; b = old; }

[numthreads(1, 1, 1)]
void main() {
    show(twice(I(2)));                //= 4
    show(twice(float2(F(1), 2)));     //= 2.0 4.0
    show(twice<uint>(F(2.5)));        //= 4u
    show(twice(B(true)));             //= false
    show(total(int3(I(1), 2, 3)));    //= 6
    float a = F(1), b = 2;
    swap(a, b);
    show(float2(a, b));               //= 2.0 1.0
}

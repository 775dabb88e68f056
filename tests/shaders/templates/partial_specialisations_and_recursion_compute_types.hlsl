template <typename T> struct Traits { static const int lanes = 1; using Scalar = T; };
template <typename T, int N> struct Traits<vector<T, N> > { static const int lanes = N; using Scalar = T; };
template <int N> struct Factorial { static const int value = N * Factorial<N - 1>::value; };
template <> struct Factorial<0> { static const int value = 1; };
template <bool C, typename T = void> struct Enable {};
template <typename T> struct Enable<true, T> { typedef T type; };

template <typename T> typename Enable<Traits<T>::lanes == 1, int>::type kind(T) { return 1; }
template <typename T> typename Enable<(Traits<T>::lanes > 1), int>::type kind(T) { return 2; }
template <typename T> typename Traits<T>::Scalar first(T value) { return value.x; }

[numthreads(1, 1, 1)]
void main() {
    show(Traits<float3>::lanes);            //= 3
    show(Factorial<5>::value);              //= 120
    show(int2(kind(F(1)), kind(F(1).xx)));  //= 1 2
    show(first(uint2(U(4), 5)));            //= 4u
}

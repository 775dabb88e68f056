template<bool B, class T = void> struct EnableIf {};
template<class T> struct EnableIf<true, T> { using type = T; };

template<class T, typename EnableIf<sizeof(T) == 4, bool>::type = true> int width(T value);
template<class T, typename EnableIf<sizeof(T) == 8, bool>::type = true> int width(T value);
template<class U, typename EnableIf<sizeof(U) == 8, bool>::type> int width(U value) { return 64; }
template<class U, typename EnableIf<sizeof(U) == 4, bool>::type> int width(U value) { return 32; }

[numthreads(1, 1, 1)]
void main() {
    show(int2(width(F(1)), width(float2(1, 2))));  //= 32 64
}

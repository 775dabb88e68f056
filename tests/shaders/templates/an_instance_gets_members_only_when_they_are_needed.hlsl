template<bool B, class T, class F> struct Choose { using type = T; };
template<class T, class F> struct Choose<false, T, F> { using type = F; };
template<class T> struct Broken { typename T::missing field; };
template<int N> struct Counter {
    using Next = Counter<N + 1>;
    Next next() { Next result; result.total = total + N; return result; }
    int total;
};

template<class T> struct Late;
typedef Late<int> Named;
template<> struct Late<int> { int value; };

template<class T> T declval() {}

[numthreads(1, 1, 1)]
void main() {
    Choose<false, Broken<int>, Counter<1> >::type counter = { I(10) };
    show(counter.next().next().total);  //= 13
    Named late = { I(4) };
    __decltype(declval<float2>()) pair = late.value;
    show(pair);  //= 4.0 4.0
}

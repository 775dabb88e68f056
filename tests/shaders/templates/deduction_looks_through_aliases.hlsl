template<class T, int N> struct Series { T terms[N]; };
template<class T> using Pair = Series<T, 2>;
namespace short_names { template<int N, class T> using Vec = vector<T, N>; }

template<class T> T second(Pair<T> pair) { return pair.terms[1]; }
template<class T, int N> T last(short_names::Vec<N, T> values) { return values[N - 1]; }

[numthreads(1, 1, 1)]
void main() {
    Pair<uint> pair = { 1, 2 };
    show(second(pair));  //= 2u
    show(last(float3(1, 2, F(3))));  //= 3.0
}

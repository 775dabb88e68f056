template<class T, int N> struct Table { int kind(); static const int base; };
template<class T> struct Table<T, 1> { int kind(); };
template<class T, int N> struct Table<vector<T, N>, 2> { int kind(); };

template<class T, int N> int Table<T, N>::kind() { return 100 + N; }
template<class U> int Table<U, 1>::kind() { return sizeof(U); }
template<class T, int N> int Table<vector<T, N>, 2>::kind() { return 200 + N; }

template<class T, int N> const int Table<T, N>::base = 1;
template<> const int Table<int, 7>::base = 2;

[numthreads(1, 1, 1)]
void main() {
    Table<int, 5> general;
    Table<double, 1> single;
    Table<float3, 2> pair;
    show(int3(general.kind(), single.kind(), pair.kind()));  //= 105 8 203
    show(int2(Table<int, 5>::base, Table<int, 7>::base));  //= 1 2
}

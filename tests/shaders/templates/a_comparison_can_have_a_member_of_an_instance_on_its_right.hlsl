template <typename T, int N> struct Row {
    static const int length = N;
    template <typename V> int lengths() { return N + V::length; }
};
template <typename T> using Pair = Row<T, 2>;

[numthreads(1, 1, 1)]
void main() {
    for (int i = 0; i < Row<float, 3>::length; ++i) show(i);                    //= 0 1 2
    int one = I(1);
    show(bool2(one < Pair<int>::length, one > 2));                              //= true false
    Pair<int> pair;
    show(pair.lengths<Row<int, 5> >());                                         //= 7
}

template<class T> struct Maths {
    template<int Scale> static T scaled(T value, T offset = 1);
    static T twice(T value) { return scaled<2>(value); }
};
template<class T> template<int Scale> T Maths<T>::scaled(T value, T offset) { return Scale * value + offset; }

[numthreads(1, 1, 1)]
void main() {
    show(Maths<int>::twice(I(4)));  //= 9
}

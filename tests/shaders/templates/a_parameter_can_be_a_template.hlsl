template<class T> struct Twice { static T apply(T x) { return x + x; } };
template<class T> struct Square { static T apply(T x) { return x * x; } };
namespace ops { template<class T> using Again = Twice<T>; }

template<template<class> class Op, class T> struct Repeat {
    static T apply(T x) { return Op<T>::apply(Op<T>::apply(x)); }
};
template<template<class> class Op = Square> int once(int x) { return Op<int>::apply(x); }

template<class T> struct Element { static const int size = 0; };
template<template<class> class Op, class T> struct Element<Op<T> > { static const int size = sizeof(T); };

[numthreads(1, 1, 1)]
void main() {
    show(Repeat<Twice, int>::apply(I(3)));  //= 12
    show(Repeat<Square, float>::apply(F(3)));  //= 81.0
    show(once<ops::Again>(I(5)) + once(I(4)));  //= 26
    show(int2(Element<Twice<double> >::size, Element<int>::size));  //= 8 0
}

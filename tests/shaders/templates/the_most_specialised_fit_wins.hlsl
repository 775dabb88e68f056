template<class T> struct Box { T value; };

template<class T> struct Kind { static const int value = 0; };
template<class T> struct Kind<Box<Box<T> > > { static const int value = 2; };
template<class T> struct Kind<Box<T> > { static const int value = 1; };
template<class T> struct Kind<const T> { static const int value = 10 + Kind<T>::value; };
template<class T> struct Kind<volatile T> { static const int value = -1; };

namespace outer { template<class T> struct Tag { static const int value = 0; }; }
template<> struct ::outer::Tag<int> { static const int value = 7; };

template<class T> int depth(Box<T> box) { return 1; }
template<class T> int depth(Box<Box<T> > box) { return 2; }
template<class T> int depth(T value) { return 0; }

[numthreads(1, 1, 1)]
void main() {
    show(int4(Kind<int>::value, Kind<Box<int> >::value, Kind<Box<Box<int> > >::value, Kind<const Box<int> >::value));  //= 0 1 2 11
    show(int2(outer::Tag<int>::value, outer::Tag<uint>::value));  //= 7 0
    const Box<Box<int> > box = { 1 };
    show(int3(depth(box), depth(box.value), depth(box.value.value)));  //= 2 1 0
    int count = 0;
    for (int i = 0; i < Kind<Box<Box<int> > >::value; i++) count++;
    show(count);  //= 2
}

template<class T> struct Inner {
    static const int count = T::count;  //= error: has no members
    using type = int;
};
template<class T> typename Inner<T>::type pick(T value) { return Inner<T>::count; }
int pick(float value) { return 1; }

[numthreads(1, 1, 1)]
void main() { pick(1u); }

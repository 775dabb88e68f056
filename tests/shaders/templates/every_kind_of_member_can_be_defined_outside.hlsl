static const int N = 50;

namespace stock {
    static const int unit = 10;
    template<class T, int N> struct Shelf {
        struct Item;
        struct Label { T number(); };
        template<class U> struct Pair;
        template<class U> struct Scale { T of(U value); };
        template<class U> T convert(U value);
        static T count;
        static const T limit;
        Label label;
        T units();
        Item first();
    };
}
using stock::Shelf;

int early_limit() { return Shelf<int, 1>::limit; }
int helper(int value) { return value + 1; }

template<> const int stock::Shelf<int, 2>::limit = 22;
template<> int stock::Shelf<int, 2>::units() { return helper(1); }
template<> template<class U> int stock::Shelf<int, 2>::convert(U value) { return 2 * value; }

template<class V, int M> struct stock::Shelf<V, M>::Item { V weight; V doubled(); };
template<class V, int M> V stock::Shelf<V, M>::Item::doubled() { return 2 * weight; }
template<class V, int M> V stock::Shelf<V, M>::Label::number() { return M; }
template<class V, int M> template<class U> struct stock::Shelf<V, M>::Pair { V left; U right; };
template<class V, int M> template<class U> V stock::Shelf<V, M>::Scale<U>::of(U value) { return M * value; }
template<class V, int M> V stock::Shelf<V, M>::count = V(M + 4);
template<class V, int M> const V stock::Shelf<V, M>::limit = 9;
template<class V, int M> V stock::Shelf<V, M>::units() { return helper(M * unit) + N; }
template<class V, int M> typename stock::Shelf<V, M>::Item stock::Shelf<V, M>::first() {
    Item item = { M };
    return item;
}

template<class T> struct Tag {};
template<> struct Tag<int> { static const int id; int get(); };
const int Tag<int>::id = 8;
int Tag<int>::get() { return helper(id); }

[numthreads(1, 1, 1)]
void main() {
    Shelf<int, 3> shelf;
    show(shelf.count);  //= 7
    show(shelf.label.number());  //= 3
    show(shelf.first().doubled());  //= 6
    show(shelf.units());  //= 81
    show(early_limit());  //= 9

    Shelf<int, 3>::Pair<float> pair = { I(1), 2.5 };
    show(pair.right);  //= 2.5
    Shelf<int, 3>::Scale<uint> scale;
    show(scale.of(U(5)));  //= 15

    Shelf<int, 2> special;
    show(special.limit);  //= 22
    show(special.units());  //= 2
    show(special.convert(I(4)));  //= 8

    Tag<int> tag;
    show(tag.get());  //= 9
}

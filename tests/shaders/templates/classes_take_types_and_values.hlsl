template <typename T, int N = 2> struct Stack {
    T items[N];
    int size;
    void push(T item) { items[size++] = item; }
    T pop() { return items[--size]; }
    template <typename R> R top_as() { return (R)items[size - 1]; }
};
template <int N> struct Factorial { static const int value = N * Factorial<N - 1>::value; };
template <> struct Factorial<0> { static const int value = 1; };
template <typename A, typename Z> struct Same { static const bool value = false; };
template <typename A> struct Same<A, A> { static const bool value = true; };

[numthreads(1, 1, 1)]
void main() {
    Stack<float> stack = (Stack<float>)0;
    stack.push(F(1.5));
    stack.push(2.5);
    show(stack.top_as<int>());    //= 2
    show(stack.pop());            //= 2.5
    show(stack.pop());            //= 1.5
    Stack<vector<int, 2>, 3> pairs = (Stack<int2, 3>)0;
    pairs.push(int2(3, 4));
    show(pairs.pop());            //= 3 4
    show(Factorial<5>::value);    //= 120
    show(bool2(Same<int, int>::value, Same<int, uint>::value));  //= true false
}

template <class T, class U = T> struct Box;
template <class T, class U = Box<T> > struct Box {};  //= error: templates are instantiated more than 256 deep

[numthreads(1, 1, 1)]
void main() {
    Box<int> box;
}

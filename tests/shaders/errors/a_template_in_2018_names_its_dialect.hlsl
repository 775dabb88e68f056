//! options 2018
template <typename T> T same(T x) { return x; }  //= error: 2021

[numthreads(1, 1, 1)]
void main() {
}

//! options 2018
[numthreads(1, 1, 1)]
void main() {
    for (int i = 0; i < I(3); ++i) {}
    show(i);  //= 3
    for (int i = 7; i < 8; ++i) {}
    show(i);  //= 8
}

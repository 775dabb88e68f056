//! options 2018
struct From { int a; float b; };
struct To { int c; float d; };

[numthreads(1, 1, 1)]
void main() {
    From from = { I(1), 2 };
    To to = from;
    show(to.d);  //= 2.0
}

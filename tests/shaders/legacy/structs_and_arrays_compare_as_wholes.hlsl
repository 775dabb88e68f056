//! options legacy
struct Record { float2 pair; int2x2 grid; bool flags[2]; };

[numthreads(1, 1, 1)]
void main() {
    Record a = { 1, 2, 3, 4, 5, I(6), true, false }, b = a;
    show(a == b);  //= true
    b.grid._22 = 7;
    show(bool3(a == b, a != b, a.flags == b.flags));  //= false true true
}

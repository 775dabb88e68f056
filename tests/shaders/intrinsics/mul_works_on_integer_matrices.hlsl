[numthreads(1, 1, 1)]
void main() {
    int2x3 m = int2x3(I(1), 2, 3, 4, 5, -6);
    show(mul(m, int3(1, 10, 100)));   //= 321 -546
    show(mul(int2(1, 10), m));        //= 41 52 -57
    show(transpose(m));               //= 1 4, 2 5, 3 -6
    show(mul(m, transpose(m)));       //= 14 -4, -4 77
}

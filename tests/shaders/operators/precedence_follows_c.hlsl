[numthreads(1, 1, 1)]
void main() {
    int a = I(1), b = I(2), c = I(3);
    show(a + b * c - a);          //= 6
    show(c - b - a);              //= 0
    show(a << b + a);             //= 8
    show(a | b & c ^ a);          //= 3
    show(a & b == b);             //= 1
    show(a < b == b < c);         //= true
    show(-a * ~b);                //= 3
    show(a > b ? a : b > c ? b : c);  //= 3
    a = b += c;
    show(a);                      //= 5
    show((a++, b--, a + b));      //= 10
}

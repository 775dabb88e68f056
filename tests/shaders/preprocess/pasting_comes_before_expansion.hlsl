#define JOIN(a, b) a##b
#define EXPAND_AND_JOIN(a, b) JOIN(a, b)
#define N 2

[numthreads(1, 1, 1)]
void main() {
    int vN = 1, v2 = 2;
    show(JOIN(v, N));                       //= 1
    show(EXPAND_AND_JOIN(v, N));            //= 2
    show(JOIN(, v2));                       //= 2
    show(I(JOIN(1, 5)));                    //= 15
    show(EXPAND_AND_JOIN(float, N)(1, 2));  //= 1.0 2.0
    vN JOIN(<, <=) 3;
    show(vN);                               //= 8
}

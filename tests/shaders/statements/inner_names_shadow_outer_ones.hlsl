static int x = 1;

[numthreads(1, 1, 1)]
void main() {
    show(x);          //= 1
    int x = 2;
    {
        float x = 3;
        show(x);      //= 3.0
    }
    for (int x = 4; x < 5; ++x) show(x);  //= 4
    if (int x = I(5)) show(x);            //= 5
    show(int2(x, ::x));                   //= 2 1
}

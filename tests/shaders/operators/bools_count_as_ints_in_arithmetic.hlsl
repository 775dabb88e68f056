[numthreads(1, 1, 1)]
void main() {
    bool yes = B(true);
    show(yes + yes);                //= 2
    show(-yes);                     //= -1
    show(~yes);                     //= -2
    show(yes << 3);                 //= 8
    show(yes > B(false));           //= true
    show(bool2(yes, false) * 2.5);  //= 2.5 0.0
    show(!float2(F(0), 3));         //= true false
    int table[2] = { 4, 5 };
    show(table[yes]);  //= 5
}

int pick(int selector) {
    int result = 0;
    switch (selector) {
    case 0:
        int own = 100;
        int carried = own + 1;
    case 1:
        if (selector == 1) carried = 7;
        {
            int inner = carried * 2;
            result += inner;
    default:
            inner = 3;
            result += inner;
        }
    }
    return result;
}

[numthreads(1, 1, 1)]
void main() {
    show(int3(pick(I(0)), pick(I(1)), pick(I(2))));  //= 205 17 3
}

int trace(int selector) {
    int digits = 0;
    switch (selector) {
    case 0: digits = digits * 10 + 1;
    case 1:
    case 2: digits = digits * 10 + 2; break;
    default: digits = digits * 10 + 3;
    case -4: digits = digits * 10 + 4; if (selector == 9) break;
    case 5: return digits * 10 + 5;
    }
    return digits;
}

[numthreads(1, 1, 1)]
void main() {
    show(int3(trace(I(0)), trace(I(1)), trace(I(2))));               //= 12 2 2
    show(int4(trace(I(7)), trace(I(9)), trace(I(-4)), trace(I(5)))); //= 345 34 45 5
}

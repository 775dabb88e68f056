int classify(uint value) {
    int result = 0;
    switch (value) {
        case 0xffffffff: result += 1;
        default: result += 10;
        case 1: case 2: { result += 100; if (value == 2) break; }
        case 3: result += 1000; break;
        case 4: ;
    }
    return result;
}

[numthreads(1, 1, 1)]
void main() {
    for (int i = I(-1); i < 5; ++i) show(classify(i));  //= 1111 1110 1100 100 1000 0
    switch ((int64_t)I(1) << 32) {
        case 0: show(0); break;            //= never
        case 0x100000000: show(1); break;  //= 1
    }
    switch (I(1)) { }
}

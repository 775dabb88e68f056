//! lacks OpSwitch
int pick(int n) {
    int result = 0;
    for (int round = 0; round < 2; ++round) {
        switch (n) {
        case -1: case 7: result += 1; break;
        case 5: default: result += 10; continue;
        case 2:
            if (round == 1) break;
            result += 100;
            break;
        case 3: return result + 5;
        case 4: result += 1000;
        }
        result *= 2;
    }
    return result;
}

[numthreads(1, 1, 1)]
void main() {
    show(int4(pick(I(-1)), pick(I(7)), pick(I(5)), pick(I(9))));  //= 6 6 20 20
    show(int3(pick(I(2)), pick(I(3)), pick(I(4))));  //= 400 5 6000
}

int all_return(bool is_on, int n) {
    int base = 7;
    if (is_on) {
        switch (n) {
        case 0: base += 1; return base;
        default: return -1;
        case 2: return 20;
        }
    }
    base *= 2;
    return base;
}

int one_breaks(bool is_on, int n) {
    if (is_on) {
        switch (n) {
        case 0: return 1;
        default:
            if (n == 5) break;
            return 2;
        }
    }
    return 3;
}

int without_default(bool is_on, int n) {
    if (is_on) {
        switch (n) {
        case 0: return 1;
        case 1: return 2;
        }
    }
    return 3;
}

int in_a_loop(int n) {
    int turns = 0;
    for (int i = 0; i < 3; ++i) {
        switch (i) {
        case 0: case 1:
            switch (n) {
            case 0: return 50;
            default:
                if (n == 1) continue;
                return 60;
            }
            break;
        default: turns += 1;
        }
    }
    return turns;
}

[numthreads(1, 1, 1)]
void main() {
    show(int3(all_return(B(true), I(0)), all_return(B(true), I(1)), all_return(B(true), I(2))));  //= 8 -1 20
    show(all_return(B(false), I(0)));  //= 14
    show(int3(one_breaks(B(true), I(0)), one_breaks(B(true), I(4)), one_breaks(B(true), I(5))));  //= 1 2 3
    show(int2(without_default(B(true), I(1)), without_default(B(true), I(2))));  //= 2 3
    show(int3(in_a_loop(I(0)), in_a_loop(I(1)), in_a_loop(I(2))));  //= 50 1 60
}

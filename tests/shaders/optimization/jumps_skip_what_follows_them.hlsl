//! lacks OpSwitch
int classify(int n, inout int steps) {
    ++steps;
    if (n > 0) {
        ++steps;
        if (n > 10) return 1;
        for (int i = 0; i < n; ++i) {
            if (i == 1) continue;
            steps += 10;
            for (int j = 0; j < 2; ++j) {
                if (j == 0) continue;
                if (i == 3) return 2;
            }
            steps += 100;
        }
    }
    ++steps;
    do {
        if (n == -1) break;
        if (n == -2) continue;
        if (n == -3) return 3;
        steps += 1000;
    } while (false);
    return 4;
}

[numthreads(1, 1, 1)]
void main() {
    int inputs[6] = {I(11), I(5), I(3), I(-1), I(-2), I(-3)};
    for (int at = 0; at < 6; ++at) {
        int steps = 0;
        int kind = classify(inputs[at], steps);
        show(int2(kind, steps));  //= 1 2, 2 232, 4 1223, 4 2, 4 2, 3 2
    }
}

[numthreads(1, 1, 1)]
void main() {
    int at = I(1);
    for (int round = 0; round < I(3); ++round) {
        const int table[2] = {round, round * 10};
        if (round != I(1)) show(table[at] + table[1]);  //= 0, 40
    }
}

[numthreads(1, 1, 1)]
void main() {
    for (int row = 0; row < I(3); ++row) {
        int column = 0;
        while (true) {
            if (column == row) break;
            show(int2(row, column++));  //= 1 0, 2 0, 2 1
        }
        if (row == 1) continue;
        show(column);                   //= 0 2
    }
}

int ticket(int start) {
    static int number = start;
    return number++;
}

[numthreads(1, 1, 1)]
void main() {
    for (int i = 0; i < 3; ++i) show(ticket(I(10) + 100 * i));  //= 10 11 12
}

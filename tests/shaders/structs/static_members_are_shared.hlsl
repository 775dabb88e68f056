struct Ids {
    static int next;
    static int take() { return next++; }
    int own;
};
int Ids::next = 5;

[numthreads(1, 1, 1)]
void main() {
    Ids a = { Ids::take() };
    Ids b = { a.take() };
    show(int3(a.own, b.own, Ids::next));  //= 5 6 7
}

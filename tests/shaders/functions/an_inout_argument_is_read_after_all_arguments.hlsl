int next(inout int state) { return ++state; }
int both(inout int state, int earlier) { return earlier * 10 + next(state); }

struct Table { int cells[3]; };
int bump(inout Table table, int at) { return ++table.cells[at]; }
int sum(inout Table table, int more) { return table.cells[I(1)] + more; }

[numthreads(1, 1, 1)]
void main() {
    int state = I(0);
    show(both(state, next(state)));  //= 12
    show(state);                     //= 2

    Table table = { 0, I(5), 0 };
    show(sum(table, bump(table, I(1))));  //= 12
}

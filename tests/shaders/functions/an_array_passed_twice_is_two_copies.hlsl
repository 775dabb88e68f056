int raise(inout int first[2], inout int second[2]) {
    first[I(0)] += 10;
    return second[I(0)];
}

struct Owner {
    int cells[2];
    int peek(inout int others[2]) { others[I(0)] = 7; return cells[I(0)]; }
};

[numthreads(1, 1, 1)]
void main() {
    int cells[2] = { 1, 2 };
    show(cells[I(1)]);          //= 2
    show(raise(cells, cells));  //= 1

    Owner owner = { 3, 4 };
    show(owner.cells[I(1)]);        //= 4
    show(owner.peek(owner.cells));  //= 3
    show(owner.cells[0]);           //= 7
}

[numthreads(1, 1, 1)]
void main() {
    int values[2] = { I(1), I(5) };
    int at = 0;
    ++(++values[at++]);
    show(values[0]);  //= 3
    show(at);         //= 1
    int own = own = I(4);
    show(own);  //= 4
}

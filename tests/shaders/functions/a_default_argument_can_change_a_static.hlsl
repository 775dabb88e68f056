static int counter = 0;
int next() { return ++counter; }
int tagged(int tag = next()) { return tag; }

[numthreads(1, 1, 1)]
void main() {
    int sum = 0;
    for (int i = 0; i < I(3); i++) sum += tagged();
    show(sum);  //= 6
}

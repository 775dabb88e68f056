float broken() {
    return 1 +;  //= error: expected an expression
}

float partial(float x) {
    if (x > 0) return x;
}  //= error: missing-return

[numthreads(1, 1, 1)]
void main() {}

float never_called() { return missing; }  //= error: unknown-name

[numthreads(1, 1, 1)]
void main() {
}

[numthreads(1, 1, 1)]
void main() {
    discard;  //= error: wrong-stage
}

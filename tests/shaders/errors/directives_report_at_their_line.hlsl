#error this build is unsupported   //= error: this build is unsupported

[numthreads(1, 1, 1)]
void main() {
}

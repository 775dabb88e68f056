void twice() {}
void twice() {}      //= error: redefinition

[numthreads(1, 1, 1)]
void main() {
    int x;
    float x;         //= error: redefinition
}

void both(int a, float b) {}
void both(float a, int b) {}

[numthreads(1, 1, 1)]
void main() {
    int n = 0;
    both(n, n);      //= error: ambiguous-call
    both(n);         //= error: no-overload
    lerp(1.0f, 2);   //= error: no-overload
}

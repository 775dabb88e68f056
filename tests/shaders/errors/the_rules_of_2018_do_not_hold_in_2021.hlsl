struct From { int a; };
struct To { int a; };

[numthreads(1, 1, 1)]
void main() {
    for (int i = 0; i < 1; ++i) {}
    int last = i;          //= error: unknown-name
    From from = { 1 };
    To to = from;          //= error: type-mismatch
}

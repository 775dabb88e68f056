static int calls;
bool counted(bool value) { ++calls; return value; }

void unless_either(bool a, bool b) {
    if (a || counted(b)) return;
    calls += 100;
}

[numthreads(1, 1, 1)]
void main() {
    for (int bits = I(0); bits < 4; ++bits) {
        bool a = bits & 1, b = bits & 2;
        calls = 0;
        if (a && counted(b) && counted(true)) calls += 100;
        show(calls);  //= 0, 1, 0, 102
        calls = 0;
        unless_either(a, b);
        show(calls);  //= 101, 0, 1, 0
        calls = 0;
        if (a || counted(b)) calls += 100;
        show(calls);  //= 1, 100, 101, 100
    }
}

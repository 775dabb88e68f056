void halve(inout float x) { x /= 2; }
void fill(out int2 v) { v = int2(3, -4); }
void change(int x) { x = 0; }

[numthreads(1, 1, 1)]
void main() {
    int n = I(7);
    halve(n);
    change(n);
    show(n);           //= 3
    float4 v = 0;
    fill(v.wy);
    show(v);           //= 0.0 -4.0 0.0 3.0
    float2x2 m = 1;
    fill(m._21_12);
    halve(m[I(0)][0]);
    show(m);           //= 0.5 -4.0, 3.0 1.0
}

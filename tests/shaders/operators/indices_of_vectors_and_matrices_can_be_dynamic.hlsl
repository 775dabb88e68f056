[numthreads(1, 1, 1)]
void main() {
    float3x2 m = { 1, 2, 3, 4, 5, 6 };
    m[I(2)][I(0)] += 10;
    m[I(0)].yx = m[I(1)];
    show(m);  //= 4.0 3.0, 3.0 4.0, 15.0 6.0
    int4 v = { 1, 2, 3, 4 };
    v.wzy[I(1)] = 9;
    show(v);                         //= 1 2 9 4
    show((v * 2).zyx[I(2)]);         //= 2
    show(transpose(m)[I(1)][I(2)]);  //= 6.0
    show(m._31_12[I(1)]);            //= 3.0
}

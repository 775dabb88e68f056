//! texture 0 R32f = 1.0
//! texture 1 R32f = 2.0
//! texture 2 R32f = 3.0
Texture2D<float> a, b, c;
static Texture2D<float> table[3] = { c, a, b };

float sum(Texture2D<float> maps[3], int count) {
    float total = 0;
    for (int i = 0; i < count; ++i) total = total * 10 + maps[i][uint2(0, 0)];
    return total;
}

[numthreads(1, 1, 1)]
void main() {
    show(sum(table, I(3)));  //= 312.0
    Texture2D<float> local[3] = { a, a, a };
    local[I(1)] = c;
    show(sum(local, I(3)));  //= 131.0
}

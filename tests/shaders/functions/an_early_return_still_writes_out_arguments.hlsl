//! texture 0 4x1 R32f = 0.0 0.0 5.0 6.0
Texture2D<float> row;

bool find(Texture2D<float> image, float least, out int at, inout int steps) {
    at = -1;
    for (int i = 0; i < 4; ++i) {
        ++steps;
        switch (i) {
            case 0: continue;
            default: if (image[uint2(i, 0)] >= least) { at = i; return true; }
        }
    }
    return false;
}

[numthreads(1, 1, 1)]
void main() {
    int at, steps = 0;
    show(int3(find(row, F(5), at, steps), at, steps));  //= 1 2 3
    show(int3(find(row, F(7), at, steps), at, steps));  //= 0 -1 7
    while (find(row, steps - 5, at, steps)) show(at);   //= 2 2
}

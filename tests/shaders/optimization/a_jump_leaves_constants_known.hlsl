//! texture 0 2x1 = 1.0 0.0 0.0 0.0  2.0 0.0 0.0 0.0
Texture2D picture;

// The offset has to be a constant, and is one only on the path that does not return.
float read(int n) {
    int step = 0;
    if (n > 0) {
        if (n > 10) return -1;
        else step = 1;
    } else {
        step = 1;
    }
    return picture.Load(int3(0, 0, 0), int2(step, 0)).x;
}

[numthreads(1, 1, 1)]
void main() {
    show(float3(read(I(0)), read(I(1)), read(I(11))));  //= 2.0 2.0 -1.0
}

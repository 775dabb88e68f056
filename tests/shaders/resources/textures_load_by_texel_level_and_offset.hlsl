//! texture 0 2x2 levels=2 R32f = 1.0 2.0 3.0 4.0, 9.0
Texture2D<float> image;

[numthreads(1, 1, 1)]
void main() {
    show(image[uint2(1, 0)]);                  //= 2.0
    show(image.Load(int3(0, 1, 0)));           //= 3.0
    show(image.Load(int3(0, 0, 1)));           //= 9.0
    show(image.Load(int3(0, 0, 0), int2(1, 1)));  //= 4.0
    show(image.mips[U(1)][uint2(0, 0)]);       //= 9.0
}

//! image 0 2x1 Rg32i = 1 2 3 4 -> 9 2 4 6
//! storage-texels 1 R32f = 1.5 -> 3.0
RWTexture2D<int2> image;
RWBuffer<float> numbers;

void nine(out int value) { value = 9; }
void twice(inout int2 value) { value *= 2; }
void twice(inout float value) { value *= 2; }

[numthreads(1, 1, 1)]
void main() {
    nine(image[uint2(0, 0)].x);
    twice(image[uint2(I(1), 0)]);
    image[uint2(1, 0)].yx = int2(6, 4);
    twice(numbers[0]);
}

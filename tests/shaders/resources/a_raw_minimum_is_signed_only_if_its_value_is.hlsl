//! storage 0 = -5 -5 -5 7 -> 3 -5 -9 -2
//! wgpu-refuses no way to take both signed and unsigned atomic minima or maxima in memory of this layout
RWByteAddressBuffer words;

[numthreads(1, 1, 1)]
void main() {
    words.InterlockedMin(0, 3);
    words.InterlockedMin(4, I(3));
    words.InterlockedMin(8, -9);
    words.InterlockedMin(12, F(-2));
}

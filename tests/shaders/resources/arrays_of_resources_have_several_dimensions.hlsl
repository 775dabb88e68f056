//! texture 0 R32f = 1.0
//! texture 0 R32f = 2.0
//! texture 0 R32f = 3.0
//! texture 0 R32f = 4.0
//! wgpu-refuses no `Load` from an array of textures in SPIR-V
Texture2D<float> grid[2][2];

float last(Texture2D<float> row[2]) { return row[1].Load(0); }

[numthreads(1, 1, 1)]
void main() {
    show(grid[I(1)][I(0)].Load(0));  //= 3.0
    show(last(grid[I(0)]));          //= 2.0
}

//! storage 0 = 1
//! storage 0 = 2
//! storage 2 = 3
//! wgpu-refuses no arrays of buffers in SPIR-V
struct Tables {
    StructuredBuffer<int> pair[2];
    StructuredBuffer<int> last;
};
Tables tables;

[numthreads(1, 1, 1)]
void main() {
    show(tables.pair[1][0]);  //= 2
    show(tables.last[0]);     //= 3
}

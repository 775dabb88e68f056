//! options row-major
//! uniform 0 = 1.0 2.0 _ _ 3.0 4.0 _ _, 1.0 2.0 _ _ 3.0 4.0 _ _
cbuffer Block { float2x2 plain; column_major float2x2 marked; };

[numthreads(1, 1, 1)]
void main() {
    show(plain);   //= 1.0 2.0, 3.0 4.0
    show(marked);  //= 1.0 3.0, 2.0 4.0
}

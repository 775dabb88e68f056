//! uniform 0 = _ 1.0 _ _, _*4, 2.0 3.0 4.0 5.0
cbuffer Block {
    float2 last : packoffset(c2.z);
    float first : packoffset(c0.y);
    float2 middle : packoffset(c2);
};

[numthreads(1, 1, 1)]
void main() {
    show(first);                 //= 1.0
    show(float4(middle, last));  //= 2.0 3.0 4.0 5.0
}

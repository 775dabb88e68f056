//! texture 0 2x1 multisampled Rgba32f = 1.0 2.0 3.0 4.0 _*4
Texture2DMS<float4> image;

[numthreads(1, 1, 1)]
void main() {
    show(image.Load(int2(1, 0), 3));       //= 1.0 2.0 3.0 4.0
    show(image.sample[2][uint2(0, 0)].y);  //= 2.0
    uint3 size;
    image.GetDimensions(size.x, size.y, size.z);
    show(size);                            //= 2u 1u 4u
    show(image.GetSamplePosition(I(0)));   //= -0.125 -0.375
    show(image.GetSamplePosition(3));      //= 0.125 0.375
}

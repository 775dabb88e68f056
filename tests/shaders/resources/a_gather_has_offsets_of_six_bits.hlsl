//! texture 0 2d-array 20x1 layers=2 R32f = 0.0*20, 1.0 2.0 0.0*15 3.0 4.0 5.0
//! texture 1 4x1 Depth = 0.0 0.0 0.0 1.0
//! sampler 2
//! sampler 3 compare
Texture2DArray<float> layers;
Texture2D<float> depth;
SamplerState nearest;
SamplerComparisonState less;

[numthreads(1, 1, 1)]
void main() {
    show(layers.Gather(nearest, float3(0.05, 0.5, 1), int2(17, 0)));      //= 3.0 4.0 4.0 3.0
    show(layers.Gather(nearest, float3(0.95, 0.5, 1), int2(I(-18), 0)));  //= 1.0 2.0 2.0 1.0
    show(depth.GatherCmp(less, float2(0.25, 0.5), 0.5, int2(I(2), 0)));   //= 0.0 1.0 1.0 0.0
}

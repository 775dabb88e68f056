//! texture 0 2d-array layers=2 Depth = 0.2 0.8
//! texture 1 cube layers=6 Depth = 0.2 0.8 0.2*4
//! texture 2 cube-array layers=12 Depth = 0.2*6 0.8 0.2*5
//! sampler 3 compare
Texture2DArray<float> cascades;
TextureCube<float> cube;
TextureCubeArray<float> cubes;
SamplerComparisonState less;

[numthreads(1, 1, 1)]
void main() {
    show(cascades.SampleCmpLevelZero(less, float3(0.5, 0.5, 0), 0.5));  //= 0.0
    show(cascades.SampleCmpLevelZero(less, float3(0.5, 0.5, 1), 0.5));  //= 1.0
    show(cascades.GatherCmp(less, float3(0.5, 0.5, 1), 0.5));           //= 1.0*4
    show(cube.SampleCmpLevelZero(less, float3(-1, 0, 0), 0.5));         //= 1.0
    show(cubes.SampleCmpLevelZero(less, float4(1, 0, 0, 0), 0.5));      //= 0.0
    show(cubes.SampleCmpLevelZero(less, float4(1, 0, 0, 1), 0.5));      //= 1.0
}

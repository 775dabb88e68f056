//! texture 0 cube layers=6 R32f = 1.0 2.0 3.0 4.0 5.0 6.0
//! texture 1 cube-array layers=12 R32f = 0.0*6 11.0 12.0 13.0 14.0 15.0 16.0
//! texture 2 2d-array layers=3 R32f = 21.0 22.0 23.0
//! sampler 3
TextureCube<float> cube;
TextureCubeArray<float> cubes;
Texture2DArray<float> layers;
SamplerState nearest;

[numthreads(1, 1, 1)]
void main() {
    show(cube.SampleLevel(nearest, float3(0, -1, 0), 0));       //= 4.0
    show(cubes.SampleLevel(nearest, float4(0, 0, 1, 1), 0));    //= 15.0
    show(layers.SampleLevel(nearest, float3(0.5, 0.5, 2), 0));  //= 23.0
}

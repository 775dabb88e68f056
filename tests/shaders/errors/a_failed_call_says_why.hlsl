struct Light { float power; };
Texture2D image;
void one(float a, float b = 1) {}
void give(out float value) { value = 1; }
void two(float3 a) {}
void two(Light a, Light b) {}
template <typename T> T larger(T a, T b) { return a; }
RWByteAddressBuffer raw;

[numthreads(1, 1, 1)]
void main() {
    Light light = { 1 };
    float4 wide;
    one();  //= error: takes 1 to 2 arguments, but the call gives 0
    one(1, light);  //= error: needs `float` as argument 2, but the call gives `Light`
    give(wide);  //= error: needs `out float`
    two(light);  //= error: no overload of `two` takes `(Light)`
    larger(light, wide);  //= error: no overload of `larger`
    image.SampleLevel(wide.xy, 0);  //= error: `SampleLevel(SamplerState, float2 location, float level, [int2 offset]
    lerp(1, 2);  //= error: `lerp(T, T, T)`
    raw.Load4<float>(0);  //= error: with these template arguments
}

typedef static float Kept;  //= error: a typedef cannot be `static`
nointerpolation float level;  //= error: a global variable cannot be `nointerpolation`
snorm unorm float both;  //= error: both `snorm` and `unorm`
string title;  //= error: needs an initialiser
Texture2D twice : register(t0) : register(t1);  //= error: one register
Buffer<float2x2> matrices;  //= error: a scalar or a vector
Buffer<uint64_t3> wide;  //= error: at most 16 bytes
[[vk::image_format("rgba9")]] RWTexture2D<float4> misspelt;  //= error: not an image format
[[vk::image_format("r32ui")]] RWTexture2D<float> mismatched;  //= error: holds `uint`, not `float`
static SubpassInput attachment;  //= error: cannot be `static`
enum Missing missing;  //= error: no enum of this name

cbuffer Constants {
    float3 straddles : packoffset(c0.z);  //= error: cannot start at this component
};

struct Material {
    Texture2D layers[];  //= error: needs a length
    nointerpolation centroid float blend;  //= error: no other interpolation modifier
};

void emit(PointStream<float4> stream) {}  //= error: `inout`
void gap(int a = 1, int b) {}  //= error: needs a default too

[WaveSize(24)]  //= error: a power of two
[numthreads(1, 1, 1)]
void main() {
    groupshared int local;  //= error: a local variable cannot be `groupshared`
    [loop] [unroll] for (int i = 0; i < 2; i++) {}  //= error: contradicts
}

Texture2D<float4> image;
RWTexture2D<float4> target;
ByteAddressBuffer bytes;
SamplerState nearest;

struct Counter {
    int count;
    void bump() const { count++; } //= error: a `const` method
};

[numthreads(1, 1)] //= error: takes 3 arguments, not 2
void main() {
    float3 v = float3(1); //= error: `(float3)x`
    float3x3 m = 1;
    v = m * v; //= error: `mul(a, b)`
    v.length(); //= error: `length(x)`
    image[uint2(0, 0)] = 1; //= error: `RWTexture2D<float4>` can be written
    bytes.Store(0, 1); //= error: `RWByteAddressBuffer` has it
    target.SampleLevel(nearest, v.xy, 0); //= error: `Texture2D<float4>` has it
    image.SampleLevel(v.xy, nearest, 0); //= error: argument 1 is `float2`
    lerp(v, v); //= error: the call gives 2 arguments
    dot(v, image); //= error: argument 2 is `Texture2D<float4>`
}

RWTextur2D<float4> image;  //= error: did you mean `RWTexture2D`?
Texture2D source;
struct Light { float intensity; };

[numthreads(1, 1, 1)]
void main() {
    Light light = { 1 };
    float2 position = flaot2(1, 2);  //= error: did you mean `float2`?
    positon = 0;  //= error: did you mean `position`?
    light.intesity = 0;  //= error: did you mean `intensity`?
    position.vu = 0;  //= error: did you mean `yx`?
    source.Laod(0);  //= error: did you mean `Load`?
    bool done = flase;  //= error: did you mean `false`?
    vec3 colour;  //= error: HLSL has `float3`
    mix(1, 2, 0.5);  //= error: HLSL has `lerp`
}

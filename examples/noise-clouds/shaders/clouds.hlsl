#include <noise/fractal.hlsli>

StructuredBuffer<Octave> octaves : register(t0);

float4 main(float2 uv : TEXCOORD) : SV_Target {
    const float3 sky = float3(0.3, 0.5, 0.9);
    return float4(lerp(sky, 1, smoothstep(0.4, 0.7, fractal_noise(uv, octaves))), 1);
}

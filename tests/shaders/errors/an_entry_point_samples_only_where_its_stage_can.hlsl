//! vertex main
Texture2D heights;
Texture2D<uint> counts;
SamplerState smooth;
SamplerComparisonState nearer;

float4 main(float2 uv : TEXCOORD0) : SV_Position {
    float4 unused = heights.Sample(smooth, uv);  //= error: needs derivatives
    return counts.SampleCmpLevelZero(nearer, uv, 0.5);  //= error: cannot filter texels of `uint`
}

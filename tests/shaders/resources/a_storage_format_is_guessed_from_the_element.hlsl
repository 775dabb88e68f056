//! has OpTypeImage %float 2D ... Rgba32f
//! has OpTypeImage %uint 2D ... Rg32ui
RWTexture2D<float4> colours;
RWTexture2D<uint2> pairs;

[numthreads(1, 1, 1)]
void main() {
    colours[uint2(0, 0)] = pairs[uint2(0, 0)].xyxy;
}

//! options unknown-image-format
//! has OpDecorate %source NonWritable
//! has OpDecorate %destination NonReadable
//! lacks %source NonReadable
//! lacks %destination NonWritable
//! wgpu-refuses format
RWTexture2D<float4> source;
RWTexture2D<float4> destination;

[numthreads(1, 1, 1)]
void main(uint2 at : SV_DispatchThreadID) { destination[at] = source[at]; }

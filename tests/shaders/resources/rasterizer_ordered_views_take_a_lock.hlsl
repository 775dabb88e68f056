//! pixel main
//! has OpBeginInvocationInterlockEXT
//! has PixelInterlockOrderedEXT
//! wgpu-refuses no such execution mode
RasterizerOrderedTexture2D<float4> colours;

void main(float4 position : SV_Position) {
    colours[uint2(position.xy)] += 1;
}

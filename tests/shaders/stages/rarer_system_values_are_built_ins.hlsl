//! options vulkan1.2
//! pixel main
//! has BuiltIn FragStencilRefEXT
//! has BuiltIn ViewportIndex
//! has BuiltIn FullyCoveredEXT
//! has OpImageRead ... Sample
//! wgpu-refuses no such execution mode
[[vk::input_attachment_index(0)]] SubpassInputMS<float4> previous;

float4 main(uint viewport : SV_ViewportArrayIndex, uint inner : SV_InnerCoverage, out uint stencil : SV_StencilRef) : SV_Target {
    stencil = viewport + inner;
    return previous.SubpassLoad(1);
}

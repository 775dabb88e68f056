//! options vulkan1.1 extension=SPV_KHR_multiview
//! lacks SPV_KHR_quad_control
//! pixel main
//! target 2x2 Rgba32f -> 1.0 0.0 1.0 0.0, 1.0 0.0 1.0 0.0, 1.0 0.0 1.0 0.0, 1.0 0.0 1.0 0.0
float4 main(float4 position : SV_Position) : SV_Target {
    return float4(QuadAny(position.x > 1), QuadAll(position.y > 1), QuadAll(position.x > 0), QuadAny(position.y > 2));
}

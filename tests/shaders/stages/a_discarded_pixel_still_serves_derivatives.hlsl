//! options vulkan1.3
//! pixel main
//! target 2x2 R32f -> 0.0 3.0 0.0 3.0
float main(float4 position : SV_Position) : SV_Target {
    if (position.x < 1) discard;
    return ddx_fine(position.x * 3);
}

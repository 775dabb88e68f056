//! options vulkan1.1
//! pixel main
//! target 2x2 -> 1.0 2.0 3.0 2.0, 0.0 3.0 2.0 2.0, 3.0 0.0 1.0 2.0, 2.0 1.0 0.0 2.0
float4 main(float4 position : SV_Position) : SV_Target {
    float index = floor(position.x) + 2 * floor(position.y);
    return float4(QuadReadAcrossX(index), QuadReadAcrossY(index), QuadReadAcrossDiagonal(index), QuadReadLaneAt(index, 2));
}

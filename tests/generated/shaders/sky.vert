struct Placement { float2 offset; };
[[vk::push_constant]] Placement placement;

float4 main(float2 corner : POSITION, out float2 uv : TEXCOORD) : SV_Position {
    uv = corner;
    return float4(corner + placement.offset, 1, 1);
}

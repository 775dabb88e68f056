float4 main(float2 corner : POSITION, out float2 uv : TEXCOORD, out float4 colour : COLOR) : SV_Position {
    uv = corner;
    colour = 1;
    return float4(corner, 0, 1);
}

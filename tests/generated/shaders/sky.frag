struct Tint { [[vk::offset(16)]] float4 colour; };
[[vk::push_constant]] Tint tint;

float4 main(float2 uv : TEXCOORD) : SV_Target {
    return uv.y * tint.colour;
}

//! pixel main
struct Input {
    float4 position : SV_Postion;  //= error: SV_POSITION
    Colour tint : TINT;  //= error: Colour
    float2 uv;  //= error: needs a semantic
};

float4 main(Input input) : SV_Target {
    return brightness;  //= error: brightness
}

//! pixel main
struct Input {
    float4 position : SV_Position;
    float4 again : SV_Position;  //= error: used twice
    linear uint id : ID;  //= error: cannot be interpolated
    [[vk::index(1)]] float blend : BLEND;  //= error: for the outputs of a pixel shader
};

float4 main(Input input) : SV_Target8 {  //= error: from 0 to 7
    return 0;
}

//! vertex main
float4 main(
    float4 position  //= error: semantic
) : SV_Position {
    return position;
}

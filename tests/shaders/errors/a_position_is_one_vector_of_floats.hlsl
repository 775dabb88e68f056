//! vertex main
void main(
    out float2x2 grid : SV_Position,  //= error: it is no matrix
    out float4 second : SV_Position1  //= error: one variable to Vulkan
) {
    grid = 0;
    second = 0;
}

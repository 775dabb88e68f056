//! pixel main
//! target 2x2
float4 main(float4 position : SV_Position) : SV_Target {
    float value = 3 * position.x - 5 * position.y;
    show(float3(ddx(value), ddy(value), fwidth(value)));  //~ 3.0 -5.0 8.0
    show(float4(ddx_fine(value), ddy_fine(value), ddx_coarse(value), ddy_coarse(value)));  //~ 3.0 -5.0 3.0 -5.0
    return 0;
}

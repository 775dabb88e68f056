//! pixel main
//! target 4x1 R32f = 9.0*4 -> 9.0 1.0 2.0 9.0
void drop_first(float x) { if (x == 0) discard; }

float main(float4 position : SV_Position) : SV_Target {
    float x = floor(position.x);
    drop_first(x);
    clip(float2(1, 2 - x));
    return x;
}

//! texture 0 3x3 R32f = 0.0 1.0 2.0, 3.0 4.0 5.0, 6.0 7.0 8.0
//! sampler 1
Texture2D<float> grid;
SamplerState nearest;

float at(int2 offset) { return grid.SampleLevel(nearest, F(0.5), 0, offset); }

[numthreads(1, 1, 1)]
void main() {
    for (int i = 0; i < 4; i++) {
        show(at(round(float2(cos(i * 1.5708), sin(i * 1.5708)))));  //= 5.0, 7.0, 3.0, 1.0
    }
    for (int j = 0; j < 2; j++) {
        show(at(mul(float2x2(0, -1, 1, 0), float2(j, 0))));                  //= 4.0, 7.0
        show(at(round(normalize(float2(j * 2 - 1, 0.1)))));                  //= 3.0, 5.0
        show(at(int2(lerp(-1.0, 1.0, j), sign(atan2(j - 0.5, 1)))));         //= 0.0, 8.0
        show(at(int2(countbits(j * 4), firstbithigh(j + 2) - 2)));           //= 1.0, 2.0
        show(at(cross(float3(0, 0, 1), float3(j, 0, 0)).xy));                //= 4.0, 7.0
        show(at(int2(round(exp(j * 0.7)) - 1, j - length(float2(0.0, 1.0)))));  //= 1.0, 5.0
    }
}

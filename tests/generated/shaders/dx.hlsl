#define FRAME_REGISTER b7
#include "lib/light.hlsl"

struct Odd {
    double wide;
    float narrow;
};

cbuffer Tails : register(b0) {
    float weights[2];
    float after_array;
    Odd odd;
    float after_struct;
};

float4 main() : SV_Target {
    return after_array + after_struct + sun.intensity;
}

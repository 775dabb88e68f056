#include <light.hlsli>

cbuffer Scene : register(b0) {
    float exposure;
    // What distant things fade to.
    float3 fog_colour;
    Light lights[MAX_LIGHTS];
};

float4 main(float3 normal : NORMAL, float depth : DEPTH) : SV_Target {
    float3 colour = 0;
    for (uint i = 0; i < MAX_LIGHTS; i++) {
        colour += diffuse(lights[i], normal);
    }
#if FOG
    colour = lerp(fog_colour, colour, exp(-dpeth));
#endif
    return float4(colour * exposure, 1);
}

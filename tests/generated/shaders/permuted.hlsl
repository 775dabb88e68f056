cbuffer Colours : register(b0) {
    float4 colours[LIGHTS];
};

#ifdef FOG
cbuffer Fog : register(b1) {
    float density;
};
#else
static const float density = 0;
#endif

float4 main() : SV_Target {
    return colours[LIGHTS - 1] + density;
}

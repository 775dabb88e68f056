#include "lib/material.hlsli"

#if FOG && !SKY
#error Fog needs a sky
#endif

#ifdef FOG
static const uint STEPS = 8;
#else
static const uint STEPS = 1;
#endif

ConstantBuffer<Frame> frame : register(b0);
StructuredBuffer<Curve> curves : register(t1);

float4 main() : SV_Target {
    return curves[0].keys[STEPS] * frame.time;
}

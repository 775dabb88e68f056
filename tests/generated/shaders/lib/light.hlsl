#pragma once

struct Light {
    float3 direction;
    float intensity;
};

// Arrays of scalars have another stride in a constant buffer than in a structured one.
struct Curve {
    float knots[3];
};

#ifndef FRAME_REGISTER
#define FRAME_REGISTER b0
#endif

cbuffer Frame : register(FRAME_REGISTER) {
    Light sun;
};

#pragma once

#include "value.hlsli"

// The number of layers in fractal noise.
#define MAX_OCTAVES 4

// One layer of fractal noise.
struct Octave {
    float frequency;
    float amplitude;
};

float fractal_noise(float2 position, StructuredBuffer<Octave> octaves) {
    float sum = 0;
    for (int index = 0; index < MAX_OCTAVES; index++) {
        sum += octaves[index].amplitude * value_noise(position * octaves[index].frequency);
    }
    return sum;
}

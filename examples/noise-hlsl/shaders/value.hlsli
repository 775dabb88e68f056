#pragma once

// A number from 0 to 1 for each point of the lattice.
float lattice_value(int2 corner) {
    uint bits = uint(corner.x) * 0x9E3779B1u ^ uint(corner.y) * 0x85EBCA77u;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6Du;
    return (bits >> 8) / 16777216.0;
}

// Smooth noise from 0 to 1, with one feature for each unit of `position`.
float value_noise(float2 position) {
    int2 cell = int2(floor(position));
    float2 weight = smoothstep(0, 1, frac(position));
    float below = lerp(lattice_value(cell), lattice_value(cell + int2(1, 0)), weight.x);
    float above = lerp(lattice_value(cell + int2(0, 1)), lattice_value(cell + 1), weight.x);
    return lerp(below, above, weight.y);
}

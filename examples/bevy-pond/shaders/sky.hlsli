#pragma once

// Towards the sun.
static const float3 SUN = normalize(float3(0.35, 0.5, -0.8));
static const float3 HORIZON = float3(0.62, 0.72, 0.8);

float3 sky(float3 direction) {
    float3 air = lerp(HORIZON, float3(0.12, 0.3, 0.7), saturate(direction.y));
    return air + float3(1, 0.9, 0.7) * 6 * pow(saturate(dot(direction, SUN)), 300);
}

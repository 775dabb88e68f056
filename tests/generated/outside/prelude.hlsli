#pragma once

static const float GAMMA = 2.2;

struct Frame {
    float4x4 to_clip;
    float3 eye;
    float time;
};

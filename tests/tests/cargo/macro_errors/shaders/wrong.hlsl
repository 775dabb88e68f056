#include "wrong.hlsli"

float4 main() : SV_Target {
    return shade(colour);
}

//! pixel main
//! options vulkan1.2 memory-model
//! has OpImageWrite ... MakeTexelAvailable|NonPrivateTexel %uint_5
//! has OpImageRead ... NonPrivateTexel
//! lacks MakeTexelVisible
//! storage-texels 0 R32f -> 3.0
//! storage-texels 1 R32f = 3.0
//! target
globallycoherent RWBuffer<float> history;
RWBuffer<float> plain;

float4 main() : SV_Target {
    history[0] = plain[0];
    return 0;
}

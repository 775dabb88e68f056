//! options vulkan1.1
// A wave has at least four lanes, so this group is one wave.
[numthreads(4, 1, 1)]
void main() {
    uint lane = WaveGetLaneIndex();
    show(uint4(WaveActiveSum(lane), WaveActiveProduct(lane + 1), WaveActiveMin(lane), WaveActiveMax(lane)));  //~ 6u 24u 0u 3u
    show(uint3(WaveActiveBitOr(lane), WaveActiveBitAnd(lane | 4), WaveActiveBitXor(lane + 1)));  //~ 3u 4u 4u
    show(WaveActiveSum(float2(lane, 0.5)));   //~ 6.0 2.0
    show(uint3(lane, WavePrefixSum(lane + 1), WavePrefixProduct(lane + 2)));  //~ 0u 0u 1u, 1u 1u 2u, 2u 3u 6u, 3u 6u 24u
    show(uint2(lane, WavePrefixCountBits(lane != 1)));  //~ 0u 0u, 1u 1u, 2u 1u, 3u 2u
}

//! options vulkan1.1
[numthreads(4, 1, 1)]
void main() {
    uint lane = WaveGetLaneIndex();
    show(WaveGetLaneCount() >= 4);                      //~ true
    show(bool3(WaveActiveAnyTrue(lane == 2), WaveActiveAllTrue(lane == 2), WaveActiveAllEqual(lane / 4)));  //~ true false true
    show(WaveActiveBallot(lane != 1));                  //~ 13u 0u 0u 0u
    show(WaveActiveCountBits(lane != 1));               //~ 3u
    show(uint2(lane, WaveReadLaneAt(lane * 10, 2)));    //~ 0u 20u, 1u 20u, 2u 20u, 3u 20u
    if (lane >= 2) show(uint3(lane, WaveIsFirstLane(), WaveReadLaneFirst(lane)));  //~ 2u 1u 2u, 3u 0u 2u
}

//! options vulkan1.1
[numthreads(4, 1, 1)]
void main(int lane : SV_GroupIndex) {
    show(WaveActiveSum(int2x2(lane, 1, -lane, 2)));        //~ 6 4, -6 8
    show(WaveReadLaneAt(float2x2(lane, 1, 2, 3), 2));      //~ 2.0 1.0, 2.0 3.0
    show(WaveReadLaneFirst(bool2(lane == 0, lane == 1)));  //~ true false
    show(WaveActiveAllEqual(int2(lane, 1)));               //~ false true
    show(WaveActiveMin(lane - 2));                         //~ -2
    show(WaveActiveMin((uint)lane - 2));                   //~ 0u
}

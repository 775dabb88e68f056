//! options vulkan1.1 maximal-reconvergence
//! has OpExecutionMode ... MaximallyReconvergesKHR
[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    if (lane & 1) show(WaveActiveSum(lane));  //~ 4u
    show(WaveActiveSum(lane));                //~ 6u
}

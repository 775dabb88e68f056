//! options vulkan1.1
[numthreads(32, 1, 1)]
void main(uint index : SV_GroupIndex) {
    show(GetGroupWaveCount() * WaveGetLaneCount());                             //~ 32u
    show(GetGroupWaveIndex() * WaveGetLaneCount() + WaveGetLaneIndex() == index);  //~ true
}

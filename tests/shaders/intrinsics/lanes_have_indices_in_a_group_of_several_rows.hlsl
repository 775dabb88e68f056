//! options vulkan1.1
//! dispatch 2x2x1
//! storage 0 -> 96u 96u 96u 96u
RWStructuredBuffer<uint> agreeing;

[numthreads(4, 3, 2)]
void main(uint3 id : SV_DispatchThreadID, int3 local : SV_GroupThreadID,
          uint3 group : SV_GroupID, uint index : SV_GroupIndex) {
    uint neighbour = QuadReadLaneAt(index, U(1));
    InterlockedAdd(agreeing[0], WaveReadLaneAt(index, WaveGetLaneIndex()) == index);
    InterlockedAdd(agreeing[1], index == local.x + 4 * local.y + 12 * local.z && all(local < int3(4, 3, 2)));
    InterlockedAdd(agreeing[2], all(id == group * uint3(4, 3, 2) + local));
    InterlockedAdd(agreeing[3], neighbour == index / 4 * 4 + 1);
}

//! options vulkan1.1 memory-model
//! has OpMemoryModel Logical Vulkan
//! has OpStore ... MakePointerAvailable|NonPrivatePointer %uint_5
//! has OpLoad ... MakePointerVisible|NonPrivatePointer %uint_2
//! lacks Coherent
//! storage 0 = 0u -> 7u
//! storage 1 = 7u
RWStructuredBuffer<uint> cells;
RWStructuredBuffer<uint> others;

[numthreads(1, 1, 1)]
void main(uint group : SV_GroupID) {
    globallycoherent RWStructuredBuffer<uint> held = cells;
    held[group] = others[group];
}

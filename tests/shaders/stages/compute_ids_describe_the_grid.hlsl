//! dispatch 1x2x1
[numthreads(2, 1, 2)]
void main(uint3 global : SV_DispatchThreadID, uint2 group : SV_GroupID, int3 local : SV_GroupThreadID,
          uint index : SV_GroupIndex) {
    if (group.y == 1) show(uint4(global, index));  //~ 0u 1u 0u 0u, 1u 1u 0u 1u, 0u 1u 1u 2u, 1u 1u 1u 3u
    if (index == 2) show(local);                   //~ 0 0 1
}

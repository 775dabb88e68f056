//! dispatch 2x1x1
//! storage 0 -> 3u 2u 1u 0u 7u 6u 5u 4u
RWStructuredBuffer<uint> output;
struct Cell { uint value; bool ready; };
groupshared Cell cells[4];

void publish(inout Cell cell, uint value) { cell.value = value; cell.ready = true; }

[numthreads(4, 1, 1)]
void main(uint3 id : SV_DispatchThreadID, uint index : SV_GroupIndex) {
    publish(cells[index], id.x);
    GroupMemoryBarrierWithGroupSync();
    Cell other = cells[3 - index];
    output[id.x] = other.ready ? other.value : 99;
}

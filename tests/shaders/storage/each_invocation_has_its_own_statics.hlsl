static uint total = 10;

[numthreads(2, 1, 1)]
void main(uint index : SV_GroupIndex) {
    total += index + 1;
    GroupMemoryBarrierWithGroupSync();
    show(total);  //~ 11u, 12u
}

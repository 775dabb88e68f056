groupshared int cells[4];

// With a copy, no invocation would see another's write, and the copies back would race.
int swap(inout int row[4], uint lane) {
    row[lane] = 10 * lane;
    GroupMemoryBarrierWithGroupSync();
    return row[lane ^ 1];
}

[numthreads(4, 1, 1)]
void main(uint lane : SV_GroupIndex) {
    show(int2(lane, swap(cells, lane)));  //~ 0 10, 1 0, 2 30, 3 20
}

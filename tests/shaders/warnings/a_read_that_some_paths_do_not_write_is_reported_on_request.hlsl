#pragma warning(error: maybe-uninitialized)
RWStructuredBuffer<float> data;

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
    float one, both, chosen;
    if (id == 0) one = 1;
    if (id == 0) both = 1; else both = 2;
    switch (id) {
        case 0: chosen = 1; break;
        case 1: return;
        default: chosen = 2;
    }
    data[0] = both + chosen;
    data[1] = one;  //= error: not every path
}

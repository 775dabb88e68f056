#pragma warning(error: index-out-of-range)
RWStructuredBuffer<float> data;
static const uint TAPS = 4;
static float weights[TAPS];

[numthreads(1, 1, 1)]
void main() {
    for (uint i = 0; i < TAPS; i++) data[i] = weights[i];
    for (uint i = 0; i <= TAPS; i++) data[i] = weights[i];  //= error: has no element 4
    for (int i = 0; i < 8; i++) {
        if (i < TAPS) data[i] = weights[i];
        data[i] = i < TAPS ? weights[i] : 0;
    }
    for (int i = 0; i < 8; i++) {
        if (i == TAPS) break;
        data[i] = weights[i];
    }
}

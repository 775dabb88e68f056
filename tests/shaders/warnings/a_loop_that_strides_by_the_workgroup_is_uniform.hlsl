#pragma warning(error: divergent-barrier)
#define WAIT GroupMemoryBarrierWithGroupSync()
static const uint SIZE = 32;
uint count;

void load(uint first, uint stride) {
    for (uint i = first; i < 128; i += stride) WAIT;
}

void load_unevenly(uint first, uint stride) {
    for (uint i = first; i < 128; i += stride) WAIT;  //= error: only some invocations
}

[numthreads(8, 4, 1)]
void main(uint thread : SV_GroupIndex, uint3 local : SV_GroupThreadID, uint3 global : SV_DispatchThreadID) {
    for (uint a = thread; a < 256; a += SIZE) WAIT;
    for (int b = local.x; 24 > b; b = b + 8) WAIT;
    for (uint c = local.y * 8 + local.x; c <= 255; c += SIZE) WAIT;
    for (uint d = thread; d < count * SIZE; d += SIZE) WAIT;
    for (uint e = global.x; e < 1024; e += 64) WAIT;
    for (uint base = 0; base + thread < 96; base += SIZE) WAIT;
    for (int f = 96 + (int)thread; f >= 0; f -= 32) WAIT;
    for (uint y = local.y; y < 16; y += 4) {
        for (uint x = local.x; x < 16; x += 8) WAIT;
    }
    uint rounded = (count + 31) & ~31u;
    uint next = thread;
    while (next < rounded) {
        WAIT;
        next += SIZE;
    }
    load(thread, SIZE);
    if (thread < SIZE) WAIT;

    load_unevenly(thread, 24);
    for (uint g = thread; g < 250; g += SIZE) WAIT;     //= error: only some invocations
    for (uint h = thread; h < count; h += SIZE) WAIT;   //= error: only some invocations
    for (uint j = thread; j <= 256; j += SIZE) WAIT;    //= error: only some invocations
    for (uint k = thread; k < 256; k += 8) WAIT;        //= error: only some invocations
    for (uint l = thread; l < 1024; l += thread) WAIT;  //= error: only some invocations
    for (uint m = thread; m < 256; m += SIZE) {
        WAIT;                                           //= error: only some invocations
        if (thread == 0) m += SIZE;
    }
}

//! options 16bit vulkan1.1
//! storage 0 = 0x3c00us -2s 3u -> 0x4000us -3s 3u
struct Narrow { half a; int16_t b; uint c; };
RWStructuredBuffer<Narrow> data;

[numthreads(1, 1, 1)]
void main() {
    data[0].a *= 2;
    data[0].b--;
}

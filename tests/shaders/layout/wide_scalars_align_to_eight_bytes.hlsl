//! storage 0 = 1u _ 2.5d 0x100000002ul
//! wgpu-refuses `raw` and `structured` are both on binding 0 of group 0
struct Wide { uint a; double b; uint64_t c; };
StructuredBuffer<Wide> structured : register(t0);
ByteAddressBuffer raw : register(t0);

[numthreads(1, 1, 1)]
void main() {
    show(structured[0].b);         //= 2.5d
    show(structured[0].c);         //= 0x100000002ul
    show(raw.Load<Wide>(0).b);     //= 2.5d
    show(raw.Load<uint64_t>(16));  //= 0x100000002ul
}

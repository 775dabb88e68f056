//! storage 0 = 1.5 70000 100000.0 80000u 0.25 90000 7u
struct Narrow { half a; min16int b; min16float c; min16uint d; min10float e; min12int f; dword g; };
StructuredBuffer<Narrow> narrow;

[numthreads(1, 1, 1)]
void main() {
    Narrow n = narrow[0];
    show(float3(n.a, n.c, n.e));  //= 1.5 100000.0 0.25
    show(int2(n.b, n.f));         //= 70000 90000
    show(uint2(n.d, n.g));        //= 80000u 7u
}

//! storage 0 = 0u 7u 0u 0u, 0u*4 -> 1u _ 0u 1u, 0u 1u 1u 0u
struct Flags { bool4 lanes; bool2x2 grid; };
RWStructuredBuffer<Flags> flags;
groupshared bool3 seen;

void set(out bool2 both) { both = true; }

[numthreads(1, 1, 1)]
void main() {
    show(flags[0].lanes.y == true);  //= true
    show((int)flags[0].lanes.y);     //= 1
    flags[0].lanes.wx = flags[0].lanes.yy;
    flags[0].lanes[I(2)] = F(0);
    set(flags[0].grid._12_21);
    seen = false;
    seen.zx = int2(I(5), 0);
    show(seen);  //= false false true
}

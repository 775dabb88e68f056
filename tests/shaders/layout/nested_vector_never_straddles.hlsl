//! storage 0 = 1u 2u _ _ 3u 4u 5u _
//! storage 1 = 1u 2u 3u 4u 5u 6u _ _ 7u 8u 9u 10u 11u 12u _ _
struct Inner { uint a; uint2 b; };
struct Outer { uint2 x; Inner inner; };
struct Odd { uint a; uint2 b; uint c, d, e; };
struct Pair { Odd both[2]; };
StructuredBuffer<Outer> outer;
StructuredBuffer<Pair> pair;

[numthreads(1, 1, 1)]
void main() {
    show(outer[0].inner.b);  //= 4u 5u
    show(pair[0].both[1].b);  //= 8u 9u
}

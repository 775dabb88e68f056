struct Small { uint a : 4; int b : 4; uint64_t c : 40; };

[numthreads(1, 1, 1)]
void main() {
    Small listed = { U(0x1f), I(9), 0x123456789a };
    show(int2(listed.a, listed.b));  //= 15 -7
    show((uint64_t)listed.c);        //= 0x123456789aul
    Small splat = (Small)I(3);
    show(int3(splat.a, splat.b, splat.c));  //= 3 3 3
    show((uint)(splat.a = 18));             //= 2u
}

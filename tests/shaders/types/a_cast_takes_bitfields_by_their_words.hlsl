struct Handle { uint index : 23; uint tag : 3; uint version : 6; };
struct Signed { int low : 4; int high : 28; };
struct Mixed { float weight; Handle handle; };
struct Derived : Handle { uint extra; };
struct Words { uint a, b; };

[numthreads(1, 1, 1)]
void main() {
    Handle handle = (Handle)U(0x0d000009);
    show(uint3(handle.index, handle.tag, handle.version));  //= 9u 2u 3u
    show((uint)handle);                                     //= 0x0d000009u

    Signed parts = (Signed)I(-2);
    show(int2(parts.low, parts.high));  //= -2 -1
    show((int)(Signed)handle);          //= 0x0d000009

    Handle both[2] = (Handle[2])U(1 << 23);
    show(uint2(both[1].index, both[1].tag));  //= 0u 1u
    both[0].index = 5;
    show((uint2)both);                        //= 0x800005u 0x800000u

    Mixed mixed = { 2.5, handle };
    show((uint2)mixed);  //= 2u 0x0d000009u

    Derived derived = { 1, 2, 3, 4 };
    Words words = (Words)derived;
    show(uint2(words.a, words.b));  //= 0x0d000001u 4u

    // An initialiser still has a scalar for each bitfield.
    uint3 fields = { handle };
    show(fields);  //= 9u 2u 3u
}

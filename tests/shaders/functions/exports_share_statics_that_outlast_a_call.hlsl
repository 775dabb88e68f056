//! library
//! options universal1.5
//! wgpu-refuses wgpu links no modules
//! has %seed = OpVariable %_ptr_Private_uint Private %uint_7
//! lacks %seed_0
//! has OpLoad %uint %seed
//! has OpStore %seed
//! lacks OpStore %seed %uint_7
//! has OpVariable %_ptr_Private_int Private %int_100
static uint seed = 7;
static float2 recent[3];

export void reseed(uint value) { seed = value; }

export uint next() {
    seed = seed * 1664525 + 1;
    recent[seed % 3] = seed;
    return seed + recent[0].x;
}

export int count() {
    static const int steps[2] = { 1, 2 };
    static int calls = 100;
    calls += steps[seed & 1];
    return calls;
}

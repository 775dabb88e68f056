enum class Blend : uint { Opaque, Add = 4, Multiply };

struct Packed {
    uint layer : 5;
    Blend blend : 3;
    int bias : 6;
    float16_t weight;
    uint16_t index;
    uint64_t address;
};

static const float TAU = 6.2831855;
static const int2 STEP = int2(-1, 2);
static const float2x3 ROWS = { 1, 2, 3, 4, 5, 6 };
static const uint PRIMES[3] = { 2, 3, 5 };
static const bool FAST = true;
static const float FAR = asfloat(0x7f800000u);
static const Blend FIRST = Blend::Add;
namespace tile { static const uint SIZE = 16; }

[[vk::constant_id(7)]] const bool dither = true;
[[vk::constant_id(2)]] const float gamma = 2.2;

RWStructuredBuffer<Packed> items;

[numthreads(tile::SIZE, 1, 1)]
void main() {
    items[0].layer = dither ? uint(gamma) : 0;
}

// Included ahead of every test that expects values. `tests/src/shader/log.rs` reads what it writes.

// The first word counts the records, and the second stays zero.
[[vk::binding(0, 3)]] RWByteAddressBuffer test_log;

// These give their argument back, hidden from the compiler unless TEST_FOLDED is defined.
#ifdef TEST_FOLDED
#define I(x) ((int)(x))
#define U(x) ((uint)(x))
#define F(x) ((float)(x))
#define B(x) ((bool)(x))
#else
uint test_hide(uint bits) { return bits ^ test_log.Load(4); }
#define I(x) asint(test_hide(asuint((int)(x))))
#define U(x) test_hide((uint)(x))
#define F(x) asfloat(test_hide(asuint((float)(x))))
#define B(x) (test_hide((uint)(bool)(x)) != 0)
#endif

// Records a scalar, a vector or the rows of a matrix, with its type and the line of the call.
#define show(...) test_show(__LINE__, __VA_ARGS__)

void test_record(uint at, uint type, uint count, uint4 low, uint4 high) {
    uint index;
    test_log.InterlockedAdd(0, 1, index);
    uint address = 16 + 48 * min(index, 4095u);
    test_log.Store4(address, uint4(at, type, count, 0));
    test_log.Store4(address + 16, low);
    test_log.Store4(address + 32, high);
}

uint4 test_half(double4 v, bool upper) {
    uint4 low, high;
    asuint(v.x, low.x, high.x);
    asuint(v.y, low.y, high.y);
    asuint(v.z, low.z, high.z);
    asuint(v.w, low.w, high.w);
    return upper ? high : low;
}

#define TEST_SHOW_VECTORS(T, type, low, high) \
    void test_show4(uint at, uint count, T##4 v) { test_record(at, type, count, low, high); } \
    void test_show(uint at, T v) { test_show4(at, 1, v.xxxx); } \
    void test_show(uint at, T##2 v) { test_show4(at, 2, v.xyyy); } \
    void test_show(uint at, T##3 v) { test_show4(at, 3, v.xyzz); } \
    void test_show(uint at, T##4 v) { test_show4(at, 4, v); }

#define TEST_SHOW_MATRIX(T, rows) \
    void test_show(uint at, T m) { for (int row = 0; row < rows; ++row) test_show(at, m[row]); }

#define TEST_SHOW_MATRICES(T) \
    TEST_SHOW_MATRIX(T##2x2, 2) TEST_SHOW_MATRIX(T##2x3, 2) TEST_SHOW_MATRIX(T##2x4, 2) \
    TEST_SHOW_MATRIX(T##3x2, 3) TEST_SHOW_MATRIX(T##3x3, 3) TEST_SHOW_MATRIX(T##3x4, 3) \
    TEST_SHOW_MATRIX(T##4x2, 4) TEST_SHOW_MATRIX(T##4x3, 4) TEST_SHOW_MATRIX(T##4x4, 4)

TEST_SHOW_VECTORS(bool, 0, (uint4)v, 0)
TEST_SHOW_VECTORS(int, 1, (uint4)v, 0)
TEST_SHOW_VECTORS(uint, 2, v, 0)
TEST_SHOW_VECTORS(float, 3, asuint(v), 0)
TEST_SHOW_VECTORS(int64_t, 4, (uint4)v, (uint4)(v >> 32))
TEST_SHOW_VECTORS(uint64_t, 5, (uint4)v, (uint4)(v >> 32))
TEST_SHOW_VECTORS(double, 6, test_half(v, false), test_half(v, true))
#if __HLSL_ENABLE_16_BIT
TEST_SHOW_VECTORS(int16_t, 7, (uint4)v, 0)
TEST_SHOW_VECTORS(uint16_t, 8, (uint4)v, 0)
TEST_SHOW_VECTORS(float16_t, 9, asuint((float4)v), 0)
#endif
TEST_SHOW_MATRICES(bool)
TEST_SHOW_MATRICES(int)
TEST_SHOW_MATRICES(uint)
TEST_SHOW_MATRICES(float)

// The vertex shader of a test that has only a pixel shader: a clockwise triangle over the whole picture, at depth
// 0.25, with `uv` running from 0 at the top left to 1 at the bottom right.
float4 test_cover(uint id : SV_VertexID, out float2 uv : TEXCOORD0) : SV_Position {
    uv = float2((id << 1) & 2, id & 2);
    return float4(uv * 2 - 1, 0.25, 1);
}

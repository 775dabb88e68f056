//! storage 0 = 1.0*16 -> 2.0 2.0 1.0 1.0, 2.0 2.0 1.0 1.0, 1.0 7.0 1.0 1.0, 1.0*4
struct Item { row_major float4x4 m; };
RWStructuredBuffer<Item> items;
groupshared int3x3 shared_matrix;

void twice(inout float3x3 m) { m *= 2; }
void twice(inout float2x2 m) { m *= 2; }
void fill(out int2x2 m) { m = int2x2(1, 2, 3, 4); }
void negate(inout float2 v) { v = -v; }

[numthreads(1, 1, 1)]
void main() {
    float4x4 m = F(3);
    for (int i = 0; i < I(1); i++) twice((float3x3)m);
    show(m[2]);  //= 6.0 6.0 6.0 3.0
    show(m[3]);  //= 3.0*4
    twice((float2x2)(float3x3)m);
    negate(((float2x2)m)[I(1)]);
    ((float3x3)m)._m22 = 1;
    show((float3x3)m);  //= 12.0 12.0 6.0, -12.0 -12.0 6.0, 6.0 6.0 1.0

    float4 v = float4(1, 2, 3, F(4));
    twice((float2x2)v);
    negate(((float2x2)v)[1]);
    show(v);  //= 2.0 4.0 -6.0 -8.0

    shared_matrix = I(9);
    fill((int2x2)shared_matrix);
    (int2x3)shared_matrix += 10;
    show(shared_matrix);  //= 11 12 19, 13 14 19, 9 9 9

    twice((float2x2)items[0].m);
    ((float3x3)items[0].m)[I(2)][1] = 7;
}

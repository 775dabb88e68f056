#pragma warning(error: uninitialized)
RWStructuredBuffer<float4> data;

struct Surface {
    float3 normal;
    float depth;
    void reset() { normal = 0; depth = 0; }
};

void fill(out float value) { value = 1; }

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex) {
    float total;
    total += data[0].x;  //= error: `total` is read before it is written
    float4 colour;
    colour.rgb = 1;
    data[1] = colour.rgbr;
    data[2] = colour;  //= error: `colour.w` is read
    Surface partial;
    partial.depth = 1;
    Surface copy = partial;
    data[3].xyz = partial.normal;  //= error: `partial.normal` is read

    Surface whole;
    whole.reset();
    float filled, previous, table[4];
    fill(filled);
    for (uint i = 0; i < 4; i++) {
        table[i] = i > 0 ? previous : filled;
        previous = table[i];
    }
    data[4] = table[id] + whole.depth;
}

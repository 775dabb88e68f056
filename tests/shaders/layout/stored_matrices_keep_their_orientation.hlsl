//! storage 0 -> 1.0 3.0 2.0 4.0, 1.0 2.0 3.0 4.0, 1 30 2 40
struct Element { float2x2 by_columns; row_major float2x2 by_rows; int2x2 integers; };
RWStructuredBuffer<Element> output;

[numthreads(1, 1, 1)]
void main() {
    float2x2 m = float2x2(F(1), 2, 3, 4);
    Element e = { m, m, m };
    output[0] = e;
    output[0].integers[I(1)] *= 10;
}

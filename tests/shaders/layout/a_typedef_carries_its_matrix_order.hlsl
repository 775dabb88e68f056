//! storage 0 = 1.0 2.0 3.0 4.0, 5.0 6.0 7.0 8.0, 1.0 2.0 3.0 4.0 -> 1.0 2.0 3.0 4.0, 1.0 2.0 3.0 4.0, 5.0 7.0 6.0 8.0
typedef row_major float2x2 Rows;
struct Turns { Rows rows[2]; float2x2 columns; };
RWStructuredBuffer<Turns> turns;

[numthreads(1, 1, 1)]
void main() {
    Turns copy = turns[0];
    show(copy.rows[I(0)]);  //= 1.0 2.0, 3.0 4.0
    show(copy.columns);     //= 1.0 3.0, 2.0 4.0
    copy.columns = copy.rows[1];
    copy.rows[1] = copy.rows[0];
    turns[0] = copy;
}

//! uniform 0 = 1 4 _ _ 2 5 _ _ 3 6 _ _, 1 2 3 _ 4 5 6 _, 0u 0u _ _ 1u 0u _ _
//! storage 1 = 0*6 -> 1 4 2 9 3 6
cbuffer Matrices { int2x3 by_column; row_major int2x3 by_row; bool2x2 mask; };
RWStructuredBuffer<int2x3> stored;

[numthreads(1, 1, 1)]
void main() {
    show(by_column);              //= 1 2 3, 4 5 6
    show(by_row[I(1)]);           //= 4 5 6
    show(by_column[I(1)][I(2)]);  //= 6
    show(mask);                   //= false true, false false
    stored[0] = by_row;
    stored[0][I(1)].y = 9;
}

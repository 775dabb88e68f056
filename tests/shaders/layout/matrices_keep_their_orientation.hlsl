//! uniform 0 = 1.0 4.0 _ _ 2.0 5.0 _ _ 3.0 6.0 _ _
//!             1.0 2.0 3.0 _ 4.0 5.0 6.0 _
//!             1 4 _ _ 2 5 _ _ 3 6 _ _
//!             1 2 3 _ 4 5 6 _
//!             1u 0u _ _ 7u 0u _ _
cbuffer Block {
    float2x3 by_columns;
    row_major float2x3 by_rows;
    int2x3 integers_by_columns;
    row_major int2x3 integers_by_rows;
    bool2x2 flags;
};

[numthreads(1, 1, 1)]
void main() {
    show(by_columns);                //= 1.0 2.0 3.0, 4.0 5.0 6.0
    show(by_rows);                   //= 1.0 2.0 3.0, 4.0 5.0 6.0
    show(integers_by_columns);       //= 1 2 3, 4 5 6
    show(integers_by_rows);          //= 1 2 3, 4 5 6
    show(flags);                     //= true true, false false
    show(by_columns[I(1)]);          //= 4.0 5.0 6.0
    show(integers_by_columns[I(1)][I(2)]);  //= 6
}

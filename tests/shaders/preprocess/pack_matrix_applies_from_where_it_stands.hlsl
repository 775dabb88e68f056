//! uniform 0 = 1.0 2.0 _ _ 3.0 4.0 _ _
//! uniform 1 = 1.0 2.0 _ _ 3.0 4.0 _ _
#pragma pack_matrix(row_major)
cbuffer Rows { float2x2 by_rows; };
#pragma pack_matrix(column_major)
cbuffer Columns { float2x2 by_columns; };

[numthreads(1, 1, 1)]
void main() {
    show(by_rows);     //= 1.0 2.0, 3.0 4.0
    show(by_columns);  //= 1.0 3.0, 2.0 4.0
}

//! storage 0 = 0.0 1.0 2.0 3.0, 0.0 1.0 2.0 3.0, 0.0 1.0 2.0 3.0, 0.0 1.0 2.0 3.0, 0.0 1.0 2.0 3.0,
//!   0.0 1.0 2.0 3.0, 0.0 1.0 2.0 3.0, 0.0 1.0 2.0 3.0
//! storage 1 = 0.0 1.0 2.0 3.0
//! storage 2 = 0.0 1.0 2.0 3.0
typedef float2x2 Open;
typedef float2x2 OpenArray[1];

#pragma pack_matrix(row_major)
typedef float2x2 Rows;
using AlsoRows = matrix<float, 2, 2>;
typedef float2x2 RowsArray[1];
template<typename T> using Square = matrix<T, 2, 2>;

#pragma pack_matrix(column_major)
typedef Rows StillRows;
typedef float2x2 Columns;

struct Item {
    Rows rows;
    AlsoRows alsoRows;
    RowsArray rowsArray;
    StillRows stillRows;
    Square<float> square;
#pragma pack_matrix(row_major)
    Columns columns;
    Open open;
    // The pragma reaches a matrix, and not an array that has been named before.
    OpenArray openArray;
};
StructuredBuffer<Item> items;
StructuredBuffer<Columns> columns;
#pragma pack_matrix(column_major)
StructuredBuffer<Rows> rows;

[numthreads(1, 1, 1)]
void main() {
    Item item = items[0];
    show(float3(item.rows._12, item.alsoRows._12, item.rowsArray[0]._12));  //= 1.0 1.0 1.0
    show(float2(item.stillRows._12, item.square._12));                      //= 1.0 1.0
    show(float3(item.columns._12, item.open._12, item.openArray[0]._12));   //= 2.0 1.0 2.0
    show(float2(columns[0]._12, rows[0]._12));                              //= 2.0 1.0
}

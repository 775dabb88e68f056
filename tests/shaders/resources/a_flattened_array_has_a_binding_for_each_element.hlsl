//! options flatten-resource-arrays
//! storage 0 = 10
//! storage 1 = 11
//! storage 2 = 12
//! storage 3 = 13
//! storage 4 = 0 -> 5
//! uniform 7 = 20
//! uniform 8 = 21
//! has OpName ... "grid[1][0]"
struct Settings { int value; };

StructuredBuffer<int> grid[2][2];
RWStructuredBuffer<int> after;
ConstantBuffer<Settings> settings[2] : register(b7);

int sum(StructuredBuffer<int> row[2]) {
    int total = 0;
    for (int i = 0; i < 2; i++) total += row[i][0];
    return total;
}

[numthreads(1, 1, 1)]
void main() {
    show(grid[1][0][0]);        //= 12
    show(grid[I(0)][I(1)][0]);  //= 11
    show(sum(grid[1]));         //= 25
    for (int i = 0; i < I(2); i++) {
        show(settings[i].value);  //= 20, 21
    }
    after[0] = 5;
}

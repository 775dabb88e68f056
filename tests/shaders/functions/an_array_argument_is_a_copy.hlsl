groupshared int tile[2];

int spoil(int values[2]) { values[0] = 9; return values[0] + tile[0]; }
void reverse(inout int values[2]) { int kept = values[0]; values[0] = values[1]; values[1] = kept; }
void fill(out float grid[2][2]) { for (int i = 0; i < 4; ++i) grid[i / 2][i % 2] = i; }

[numthreads(1, 1, 1)]
void main() {
    tile[0] = I(1);
    tile[1] = 2;
    show(spoil(tile));  //= 10
    reverse(tile);
    show(int2(tile[0], tile[1]));  //= 2 1
    float grids[2][2][2];
    fill(grids[I(1)]);
    show(grids[1][1][I(0)]);  //= 2.0
}

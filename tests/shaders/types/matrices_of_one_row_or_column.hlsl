[numthreads(1, 1, 1)]
void main() {
    float1x3 row = float1x3(F(1), 2, 3);
    float3x1 column = float3x1(F(4), 5, 6);
    show(row[0]);                     //= 1.0 2.0 3.0
    show(column[2][0]);               //= 6.0
    show(mul(row, column)[0][0]);     //= 32.0
    show(mul(column, row));           //= 4.0 8.0 12.0, 5.0 10.0 15.0, 6.0 12.0 18.0
    show(transpose(column)[0]);       //= 4.0 5.0 6.0
    float1x1 single = F(7);
    float1 lane = single;
    show(lane.xx);                    //= 7.0 7.0
    show((float3)column);             //= 4.0 5.0 6.0
}

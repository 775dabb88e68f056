//! image 0 2x1 R32ui = 10u 20u -> 15u 21u
RWTexture2D<uint> texels;
static int cursor = 0;
int next() { return cursor++; }

[numthreads(1, 1, 1)]
void main() {
    texels[int2(next(), 0)] += 5;
    texels[int2(next(), 0)]++;
    cursor = 0;
    int2 list[3] = { I(1), 2, 3, 4, 5, 6 };
    list[next()].yx += int2(10, 20);
    show(list[next()].x++);    //= 3
    show(--list[next()][1]);   //= 5
    show(cursor);              //= 3
    show(int4(list[0], list[1]));  //= 21 12 4 4
}

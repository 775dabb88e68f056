typedef vector<int, 3> Triple;
typedef float Pair[2];
typedef const uint Fixed, FixedList[2];
using Grid = matrix<uint, 2, 3>;

[numthreads(1, 1, 1)]
void main() {
    show(Triple(I(1), 2, 3));        //= 1 2 3
    vector plain = F(1);
    show(plain);                     //= 1.0*4
    matrix square = F(2);
    show(square[3]);                 //= 2.0*4
    Pair pairs[2] = { F(1), 2, 3, 4 };
    show(pairs[1][0]);               //= 3.0
    show(Grid(U(1), 2, 3, 4, 5, 6)); //= 1u 2u 3u, 4u 5u 6u
    FixedList list = { 8, 9 };
    show(list[I(1)]);                //= 9u
    snorm float a = F(-0.5);
    unorm float2 b = F(0.5);
    show(float3(a, b));              //= -0.5 0.5 0.5
    unsigned int c = I(-1);
    show(c);                         //= 0xffffffffu
}

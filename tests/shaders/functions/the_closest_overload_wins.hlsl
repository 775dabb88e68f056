int which(int x) { return 1; }
int which(uint x) { return 2; }
int which(float x) { return 3; }
int which(float3 x) { return 4; }
int which(float x, float y) { return 5; }
int shape(float2 x) { return 1; }
int shape(int3 x) { return 2; }
int width(double x) { return 1; }
int width(int x) { return 2; }

[numthreads(1, 1, 1)]
void main() {
    show(int3(which(I(0)), which(U(0)), which(F(0))));    //= 1 2 3
    show(int3(which(int3(1, 2, 3)), which(1, 2), which(1.5)));  //= 4 5 3
    show(shape(float3(1, 2, 3)));                         //= 2
    show(width(F(0)));                                    //= 1
}

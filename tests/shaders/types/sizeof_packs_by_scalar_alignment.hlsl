struct Padded { float a; double b; float3 c; };

[numthreads(1, 1, 1)]
void main() {
    show(uint4(sizeof(bool), sizeof(float3), sizeof(float3x3), sizeof(double2)));  //= 4u 12u 36u 16u
    show((uint)sizeof(Padded));  //= 32u
    int n = 0;
    show((uint)sizeof(n++));     //= 4u
    show(n);                     //= 0
}

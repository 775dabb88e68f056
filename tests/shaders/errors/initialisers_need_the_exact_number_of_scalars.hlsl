[numthreads(1, 1, 1)]
void main() {
    float3 few = { 1, 2 };             //= error:
    float2 many = float2(1, 2, 3);     //= error:
}

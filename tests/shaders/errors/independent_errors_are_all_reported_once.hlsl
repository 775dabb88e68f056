struct Light { float3 colour; };

[numthreads(1, 1, 1)]
void main() {
    Light light = (Light)0;
    float a = missing * 2 + 1;     //= error: unknown-name
    float b = light.color.x + a;   //= error: colour
    float2 v = b;
    float c = v.z;                 //= error: z
    float3 wide = v;               //= error: type-mismatch
}

//! options relaxed-precision
//! storage 0 = 1.5 2.0
StructuredBuffer<min16float2> pair;

[numthreads(1, 1, 1)]
void main() {
    min16float2 sum = 0;
    min16float steps[3] = {1, 2, 4};
    for (int i = 0; i < I(3); ++i) sum += pair[0] * steps[i];
    show((float2)sum);  //= 10.5 14.0
    min16int small = I(-7);
    show((int)(small % 4));  //= -3

    // The same product at full precision is another instruction.
    float wide = F(4097);
    min16float narrow = (min16float)wide * (min16float)wide;
    show(wide * wide + (I(0) ? narrow : 0));  //= 16785408.0
}

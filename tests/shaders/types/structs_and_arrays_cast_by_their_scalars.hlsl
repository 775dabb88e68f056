struct Mixed { int a; float2 b; bool c; };
struct Short { float a; int b; };

[numthreads(1, 1, 1)]
void main() {
    Mixed splat = (Mixed)F(2.5);
    show(splat.a);               //= 2
    show(splat.b);               //= 2.5 2.5
    show(splat.c);               //= true
    show((float4)splat);         //= 2.0 2.5 2.5 1.0
    Short part = (Short)splat;
    show(part.b);                //= 2
    float list[4] = (float[4])splat;
    show(list[I(3)]);            //= 1.0
    int2 pairs[2] = (int2[2])list;
    show(pairs[1]);              //= 2 1
}

//! storage 0 = 1 2
struct Nothing {};
struct Nothings { Nothing a; Nothing b[3]; };
struct Around : Nothing { int first; Nothing between[2]; Nothings more; int second; };
ByteAddressBuffer bytes;

[numthreads(1, 1, 1)]
void main() {
    show(uint3(sizeof(Nothing), sizeof(Nothing[2]), sizeof(Nothing[2][3])));  //= 0u 0u 0u
    show(uint3(sizeof(Nothings), sizeof(Around), sizeof(Around[2])));         //= 0u 8u 16u
    show(bytes.Load<Around>(0).second);                                       //= 2
}

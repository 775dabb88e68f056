//! options default-set=2
//! storage 2.1 = 1
//! storage 0.1 = 2
StructuredBuffer<int> plain : register(t1);
StructuredBuffer<int> spaced : register(t1, space0);

[numthreads(1, 1, 1)]
void main() {
    show(int2(plain[0], spaced[0]));  //= 1 2
}

//! options ieee-strict
//! has NoContraction
[numthreads(1, 1, 1)]
void main() {
    // A fused multiply-add would keep the 2^-24 that the product's rounding drops.
    float x = F(1 + 0x1p-12);
    show(x * x - F(1 + 0x1p-11));  //= 0.0
}

//! options legacy
[numthreads(1, 1, 1)]
void main() {
    float x = F(-2);
    show(float4(pow(x, 1), pow(x, 3), pow(x, 5), pow(x, 6)));  //= -2.0 -8.0 -32.0 64.0
    show(pow(x, 8));  //= 256.0
}

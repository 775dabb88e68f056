[numthreads(1, 1, 1)]
void main() {
    show(dst(float4(F(9), 2, 3, 9), float4(9, 5, 9, 7)));   //= 1.0 10.0 3.0 7.0
    show(D3DCOLORtoUBYTE4(float4(F(1), 0.5, 0, 0.25)));     //= 0 127 255 63
}

[numthreads(1, 1, 1)]
void main() {
    float x = F(0.5);
    show(float3(sin(x), cos(x), tan(x)));      //= ~0.47943 ~0.87758 ~0.54630
    show(float3(asin(x), acos(x), atan(x)));   //= ~0.52360 ~1.04720 ~0.46365
    show(float3(sinh(x), cosh(x), tanh(x)));   //= ~0.52110 ~1.12763 ~0.46212
    show(atan2(float2(x, -x), float2(-x, 1))); //= ~2.35619 ~-0.46365
    show(float2(degrees(x), radians(F(180)))); //= ~28.6479 ~3.14159
    float2 both;
    sincos(x, both.y, both.x);
    show(both);                                //= ~0.87758 ~0.47943
}

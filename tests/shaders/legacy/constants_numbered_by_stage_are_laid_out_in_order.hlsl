//! options legacy
//! uniform 0 = 1.0 2.0 3.0 4.0
float2 scale : register(vs, c1);
float fog : register(ps, c1);
float both : register(vs, c0) : register(ps, c3);

[numthreads(1, 1, 1)]
void main() {
    show(float4(scale, fog, both));  //= 1.0 2.0 3.0 4.0
}

//! options legacy
//! pixel main
//! combined 0 cube layers=6 R32f = 1.0 2.0 3.0 4.0 5.0 6.0
//! sampler 1
//! texture 2 R32f = 7.0
sampler sky : register(s0);
sampler ordinary : register(s1);
texture2d image : register(t2);

float look_up(sampler source) { return texCUBE(source, float3(0, 1, 0)).r; }

void main() {
    show(look_up(sky));                    //= 3.0
    show(image.Sample(ordinary, 0.5).r);   //= 7.0
}

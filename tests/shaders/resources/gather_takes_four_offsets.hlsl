//! texture 0 2x2 = 1.0 0.0 10.0 100.0, 2.0 0.0 20.0 200.0, 3.0 0.0 30.0 300.0, 4.0 0.0 40.0 400.0
//! sampler 1
Texture2D image;
SamplerState nearest;

[numthreads(1, 1, 1)]
void main() {
    show(image.GatherBlue(nearest, 0.5));                  //= 30.0 40.0 20.0 10.0
    show(image.GatherAlpha(nearest, 0.5, int2(0, I(1))));  //= 300.0 400.0 400.0 300.0
    // Every texel of a footprint is the same one once the offset clamps it to a corner.
    show(image.GatherRed(nearest, 0.5, int2(-2, -2), int2(2, -2), int2(-2, 2), int2(2, 2)));  //= 1.0 2.0 3.0 4.0
    int far = I(2);
    show(image.GatherRed(nearest, 0.5, far.xx, int2(-far, far), int2(far, -far), -far.xx));  //= 4.0 3.0 2.0 1.0
}

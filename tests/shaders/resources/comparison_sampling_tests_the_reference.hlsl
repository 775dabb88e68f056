//! pixel main
//! texture 0 2x2 Depth = 0.1 0.3 0.6 0.9
//! sampler 1 compare
Texture2D<float> shadow;
SamplerComparisonState less;

void main() {
    show(shadow.SampleCmpLevelZero(less, 0.25, 0.5));              //= 0.0
    show(shadow.SampleCmpLevelZero(less, 0.25, 0.5, int2(0, 1)));  //= 1.0
    show(shadow.SampleCmp(less, 0.75, 0.5));                       //= 1.0
    show(shadow.GatherCmp(less, 0.5, 0.2));                        //= 1.0 1.0 1.0 0.0
}

#define SCALE 3
#include "lib/light.hlsli"
#include "lib/scaled.hlsli"

#ifdef __HLSL_TEST__
[test] [numthreads(64, 1, 1)] void waves_have_the_size_of_the_settings() {
    assert(WaveActiveSum(1) == 8);
}
#endif

#pragma once

float falloff(float distance) { return 1 / (distance * distance); }

#ifdef __HLSL_TEST__
[test] void light_fades() {
    assert(falloff(4) < falloff(2));
}
#endif

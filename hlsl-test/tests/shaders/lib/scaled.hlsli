// It compiles only where its includer has defined SCALE.
float scaled(float x) { return x * SCALE; }

#ifdef __HLSL_TEST__
namespace units {
[test] void type() {
    assert(scaled(2) == 6);
}
}
#endif

[numthreads(1, 1, 1)]
void main() {
    show(I(__HLSL_VERSION));                                    //= 2021
    show(I(__SHADER_TARGET_MAJOR));                             //= 6
    show(B(__SHADER_TARGET_STAGE == __SHADER_STAGE_COMPUTE));   //= true
#if defined(__spirv__) && defined(__hlsl_dx_compiler)
    show(B(true));                                              //= true
#endif
}

//! has NonSemantic.DebugPrintf
//! has OpString "thread %u"
//! wgpu-refuses no `printf`
[numthreads(1, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    printf("thread %u", id);
}

//! has NonSemantic.DebugPrintf
//! has OpString "thread %u"
[numthreads(1, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    printf("thread %u", id);
}

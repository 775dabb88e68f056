RWStructuredBuffer<float> data : register(u0, space1);

[numthreads(WIDTH, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    data[id] += 10;
#if TWICE
    data[id] += 10;
#endif
}

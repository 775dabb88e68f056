StructuredBuffer<uint> source;
RWStructuredBuffer<uint> result;

[numthreads(1, 1, 1)]
void main() {
    uint status;
    result[0] = source.Load(0, status);
    result[1] = CheckAccessFullyMapped(status);  //= error: resident
}

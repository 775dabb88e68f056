//! storage 0 = 9u 1.0 2.0 3.0, 0.5d, 4 5 6 _, 0*10 -> _*10, 1u 1.0 2.0 3.0, 1.5d, 4 5 7 _
struct Record { bool on; float3 where; double weight; int steps[3]; };
RWByteAddressBuffer bytes;

[numthreads(1, 1, 1)]
void main() {
    show((uint)sizeof(Record));  //= 40u
    Record record = bytes.Load<Record>(U(0));
    record.weight += 1;
    record.steps[I(2)]++;
    bytes.Store(40, record);
}

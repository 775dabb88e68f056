//! storage 0 = 1 2 3 4 -> 1 2 5 4
struct Record {
    int first;
    struct { int second, third; };
    int last;
};
RWStructuredBuffer<Record> records;

[numthreads(1, 1, 1)]
void main() {
    Record record = records[0];
    records[0].third = record.second + record.third;
    show(record.last);  //= 4
}

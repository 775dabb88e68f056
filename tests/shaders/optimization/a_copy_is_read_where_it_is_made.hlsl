//! storage 0 = 2u 1.0 2.0 4.0  3u 8.0 16.0 32.0
struct Row { uint count; float terms[3]; };
StructuredBuffer<Row> rows;

[numthreads(1, 1, 1)]
void main() {
    Row row = rows[0];
    if (B(true)) row = rows[U(1)];
    float total = 0;
    for (uint at = 0; at < U(2); ++at) {
        Row each = rows[at];
        for (uint i = 0; i < each.count; ++i) {
            if (i != 1) total += each.terms[i] * each.terms[0] + row.terms[1];
        }
    }
    show(total);  //= 369.0
}

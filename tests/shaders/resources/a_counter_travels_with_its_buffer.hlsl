//! storage 0 -> 7 8
//! storage 1 = 0 -> 2
AppendStructuredBuffer<int> output;
struct Sink { AppendStructuredBuffer<int> buffer; };

void emit(Sink sink, int value) { sink.buffer.Append(value); }

[numthreads(1, 1, 1)]
void main() {
    Sink sink = { output };
    emit(sink, 7);
    emit(sink, 8);
}

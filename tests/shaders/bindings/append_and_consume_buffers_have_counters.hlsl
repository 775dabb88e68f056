//! storage 0 = 10 20 30
//! storage 1 = 3 -> 1
//! storage 2 = 1 0 0 -> 1 30 20
//! storage 3 = 1 -> 3
ConsumeStructuredBuffer<int> input;
AppendStructuredBuffer<int> output;

[numthreads(1, 1, 1)]
void main() {
    output.Append(input.Consume());
    output.Append(input.Consume());
}

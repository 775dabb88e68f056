//! storage 0 = 1 -> 11
RWStructuredBuffer<int> cell;
struct Counter { int count; int add(inout int other) { other += 10; return count; } };
static int2 pair;

int through_buffer(inout int value) { value += 10; return cell[0]; }
int by_value(int2 copy) { pair = 50; return copy.x; }
int whole_and_part(inout int2 whole, int part) { whole = 7; return part; }

[numthreads(1, 1, 1)]
void main() {
    show(through_buffer(cell[0]));  //= 1
    pair = I(3);
    show(by_value(pair));                //= 3
    show(whole_and_part(pair, pair.y));  //= 50
    Counter counter = { I(1) };
    show(counter.add(counter.count));  //= 1
    show(counter.count);               //= 11
}

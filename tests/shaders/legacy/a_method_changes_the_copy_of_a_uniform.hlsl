//! options legacy
//! uniform 0 = 5
struct Counter { int count; int next() { return ++count; } };
Counter counter;

[numthreads(1, 1, 1)]
void main() {
    for (int i = 0; i < I(2); i++) counter.next();
    show(counter.count);  //= 7
}

//! storage 0 = 1 -> 2
struct Counter {
    int count;
    int next() { return ++count; }
    int plus(int more) { return count * 100 + more; }
    int operator+(int more) { return plus(more); }
    int aroundReset();
    int twiceNested() { return plus(next()); }
};
struct Derived : Counter { int other; };

RWStructuredBuffer<Counter> stored;
static Counter global;

void reset() { global.count = 0; }
int bump(inout Counter counter) { return counter.next(); }

int Counter::aroundReset() {
    int before = count;
    reset();
    return before * 10 + count;
}

[numthreads(1, 1, 1)]
void main() {
    Counter c = { I(1) };
    show(c.plus(c.next()));      //= 202
    show(c.plus(bump(c)));       //= 303
    show(c.plus(c.count = 7));   //= 707
    show(c + c.next());          //= 808
    show(c.twiceNested());       //= 909

    Derived d = { I(1), 0 };
    show(d.plus(d.next()));      //= 202

    Counter many[2] = { 0, 4 };
    show(many[I(1)].plus(many[1].next()));   //= 505
    show(stored[0].plus(stored[0].next()));  //= 202

    global.count = I(3);
    show(global.aroundReset());  //= 30
}

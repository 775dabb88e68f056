interface Source { int next(); int plus(int more); };
interface Resettable : Source { void reset(); };

struct Count { int count; int next() { return ++count; } int plus(int more) { return count * 100 + more; } };
class Counter : Count, Resettable { int unused; void reset() { count = 0; } };

static Source global;

class Spy : Source {
    int count;
    int next() { return ++count; }
    int plus(int more);
};
int nextOfGlobal() { return global.next(); }

int twice(Source source) { source.next(); return source.next(); }
void often(inout Source source, int times) { for (int i = 0; i < times; i++) source.next(); }
int afterReset(Resettable source) { source.reset(); source.next(); return source.plus(source.next()); }
int Spy::plus(int more) { count += more; return count; }

struct Pair { Source first; int tag; };

[numthreads(1, 1, 1)]
void main() {
    Counter counter = { I(0), 0 };
    show(twice(counter));       //= 2
    show(counter.count);        //= 0
    often(counter, I(3));
    show(counter.count);        //= 3
    show(afterReset(counter));  //= 202

    Source local = counter;
    if (B(true)) local.next();
    show(local.next());         //= 5

    Pair pair;
    pair.first = counter;
    for (int i = 0; i < I(2); i++) pair.first.next();
    show(pair.first.next());    //= 6

    Spy spy = { I(10) };
    global = spy;
    show(global.plus(nextOfGlobal()));  //= 22
    show(global.next());                //= 23
}

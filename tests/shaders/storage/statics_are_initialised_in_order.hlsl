//! uniform 0 = 5
int seed;
static int counter;
int next() { return ++counter; }
static int first = next() + seed;
static const int second = next() * first;
static float3 untouched;

[numthreads(1, 1, 1)]
void main() {
    show(int3(first, second, counter));  //= 6 12 2
    show(untouched);                     //= 0.0*3
}

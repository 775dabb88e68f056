//! storage 0 = 0 0 0 -> 1 4 5
RWStructuredBuffer<int> cells;

int next();
int readLater();
int log(int value);

struct Settings { static int derived; };

static int first = next();
static int early = readLater();
static int constant = 20;
static int dynamic = log(3);
static int base = I(6);
int Settings::derived = base + 1;

// Nothing names these, and their initialisers still run.
static int unnamed = (cells[1] = 4);
static int alsoUnnamed = (InterlockedAdd(cells[2], 5), 0);

int next() { static int count = 5; return count++; }
int readLater() { return constant++ + dynamic; }
int log(int value) { cells[0]++; return value; }

[numthreads(1, 1, 1)]
void main() {
    show(int2(first, next()));            //= 5 6
    show(int3(early, constant, dynamic)); //= 20 21 3
    show(Settings::derived);              //= 7
}

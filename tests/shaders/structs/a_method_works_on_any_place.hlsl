struct Tally {
    int total;
    int add(int amount) { total += amount; return total; }
    Tally plus(int amount) { Tally copy = this; copy.add(amount); return copy; }
    void reset() { this = (Tally)0; }
};
groupshared Tally tallies[2];
static Tally global;

[numthreads(1, 1, 1)]
void main() {
    int index = I(0);
    tallies[0].reset();
    tallies[1].reset();
    tallies[index++].add(5);
    show(int3(tallies[0].total, tallies[1].total, index));  //= 5 0 1
    show(global.plus(1).plus(2).add(4));                    //= 7
    show(global.total);                                     //= 0
    show(global.add(global.add(2)));                        //= 4
}

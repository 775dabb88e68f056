#define TWICE(x) ((x) + (x))
#define APPLY(f, x) f(x)
#define LATER TWICE
static int self = 3;
#define self (self + 1)
static int ping = 10, pong = 20;
#define ping (pong + 1)
#define pong (ping + 2)

[numthreads(1, 1, 1)]
void main() {
    show(APPLY(TWICE, I(4)));      //= 8
    show(LATER(I(5)));             //= 10
    show(TWICE(TWICE(I(1))));      //= 4
    show(self);                    //= 4
    show(ping);                    //= 13
    int TWICE = 7;
    show(TWICE);                   //= 7
}

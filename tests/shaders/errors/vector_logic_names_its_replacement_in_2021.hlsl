[numthreads(1, 1, 1)]
void main() {
    bool2 mask = true;
    bool2 both = mask && mask;     //= error: and
    int2 chosen = mask ? 1 : 2;    //= error: select
}

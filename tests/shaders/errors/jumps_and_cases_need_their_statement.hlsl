[numthreads(1, 1, 1)]
void main() {
    int n = 1;
    break;             //= error: invalid-statement
    switch (n) {
    case 1: continue;  //= error: invalid-statement
    case 1: break;     //= error:
    case n: break;     //= error: not-constant
    }
}

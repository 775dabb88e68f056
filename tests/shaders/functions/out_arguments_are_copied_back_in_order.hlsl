static int global = 1;

void both(inout int a, inout int b) {
    a += 10;
    b += 100;
    show(int2(a, b));  //= 11 101
}

void sees_the_old_global(inout int a) {
    a = 5;
    show(global);      //= 1
}

[numthreads(1, 1, 1)]
void main() {
    int x = I(1);
    both(x, x);
    show(x);           //= 101
    sees_the_old_global(global);
    show(global);      //= 5
}

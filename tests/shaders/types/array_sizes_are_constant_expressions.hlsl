static const int2 size = int2(2, 3);
static const uint lengths[] = { 1, 4 };
enum { EXTRA = 2 };

[numthreads(1, 1, 1)]
void main() {
    int list[size.x * size.y + lengths[1] + EXTRA + (int)1.5];
    show((uint)sizeof(list));  //= 52u
}

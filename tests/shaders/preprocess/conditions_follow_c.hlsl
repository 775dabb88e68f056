#define EMPTY
#define THREE 3

[numthreads(1, 1, 1)]
void main() {
#if defined EMPTY && !defined(MISSING) && MISSING == 0 && THREE * 2 == 6
    show(I(1));  //= 1
#endif
#if -1 < 0u
    show(I(2));  //= never
#elif (1 << 40) > 0xffffffff && (0 && 1 / 0) == 0 && (1 ? 2 : 3) == 2
    show(I(3));  //= 3
#else
    show(I(4));  //= never
#endif
#if 0
#error skipped
#if nested ' nonsense
#endif
#endif
#undef THREE
#ifndef THREE
    show(I(5));  //= 5
#endif
}

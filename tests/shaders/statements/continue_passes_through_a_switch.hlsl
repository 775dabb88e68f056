[numthreads(1, 1, 1)]
void main() {
    for (uint i = 0; i < U(5); ++i) {
        switch (i) {
        case 1: continue;
        case 2: break;
        case 3:
            switch (i * 2) { case 6: continue; }
            break;
        default: show(i);  //= 0u 4u
        }
        show(i);           //= 0u 2u 4u
    }
}

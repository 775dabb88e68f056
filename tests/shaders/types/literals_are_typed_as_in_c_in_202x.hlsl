//! options 202x
[numthreads(1, 1, 1)]
void main() {
    show(1);                    //= 1
    show(0.1);                  //= 0.1
    show(0xffffffff);           //= 0xffffffffu
    show(4294967296);           //= 4294967296l
    show((double)F(0) + 0.1);   //= 0.10000000149011612d
}

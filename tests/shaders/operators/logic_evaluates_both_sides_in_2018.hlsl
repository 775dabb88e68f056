//! options 2018
static int calls = 0;
bool noted(bool value) { ++calls; return value; }

[numthreads(1, 1, 1)]
void main() {
    show(B(false) && noted(true));   //= false
    show(B(true) || noted(false));   //= true
    show(B(true) ? noted(false) : noted(true));  //= false
    show(calls);                     //= 4
    bool2 mask = bool2(B(true), false);
    show(mask && float2(1, 1));      //= true false
    show(mask ? int2(1, 2) : int2(3, 4));  //= 1 4
}

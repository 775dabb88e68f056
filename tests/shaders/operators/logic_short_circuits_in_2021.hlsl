static int calls = 0;
bool noted(bool value) { ++calls; return value; }

[numthreads(1, 1, 1)]
void main() {
    show(B(false) && noted(true));   //= false
    show(B(true) || noted(false));   //= true
    show(B(true) ? noted(false) : noted(true));  //= false
    show(calls);                     //= 1
    show(and(B(false), noted(true)));            //= false
    show(or(bool2(B(true), false), noted(false)));  //= true false
    show(select(bool2(B(true), false), int2(1, 2), int2(3, 4)));  //= 1 4
    show(calls);                     //= 3
}

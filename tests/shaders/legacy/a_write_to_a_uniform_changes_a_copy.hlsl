//! options legacy
//! uniform 0 = 10u -> 10u
uint value;
uint read() { return value; }

[numthreads(2, 1, 1)]
void main(uint index : SV_GroupIndex) {
    value += index + 1;
    show(read());  //~ 11u, 12u
}

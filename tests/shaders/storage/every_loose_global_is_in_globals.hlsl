//! uniform 0 = 1.0 _ 3.0 4.0 5 6u
float plain;
float unused;
const float constant = 9;
uniform float marked;
static float own = 8;
extern int external;
uint last;

[numthreads(1, 1, 1)]
void main() {
    show(float4(plain, constant, marked, own));  //= 1.0 3.0 4.0 8.0
    show(int2(external, last));                  //= 5 6
}

//! options legacy
//! uniform 0 = 1.0 2.0 3.0 4.0
shared float a;
string description = "takes no room";
volatile float b < string label = "B"; float most = 10; >;
extern float c;

[numthreads(1, 1, 1)]
void main(uniform float d) {
    show(float4(a, b, c, d));  //= 1.0 2.0 3.0 4.0
}

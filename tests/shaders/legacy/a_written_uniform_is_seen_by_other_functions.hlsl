//! options legacy
//! uniform 0 = 1.0 _*3 2.0 _*3
cbuffer Block { float weights[2]; };

void bump(int index) { weights[index] += 10; }

[numthreads(1, 1, 1)]
void main() {
    bump(I(1));
    show(float2(weights[0], weights[1]));  //= 1.0 12.0
}

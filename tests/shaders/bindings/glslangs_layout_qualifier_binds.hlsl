//! options legacy
//! uniform 1.4 = 5
layout(set = 1, binding = 4) cbuffer Block { int value; };

[numthreads(1, 1, 1)]
void main() {
    show(value);  //= 5
}

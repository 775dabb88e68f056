#pragma dxc diagnostic ignored "-Wreturn-type"

float corner(uint index) {
    switch (index & 1) {
    case 0: return 0.25;
    case 1: return 0.75;
    }
}

int forgetful(out int value) { value = 2; }

[numthreads(1, 1, 1)]
void main() {
    show(corner(U(3)));  //= 0.75
    int value;
    forgetful(value);
    show(value);  //= 2
}

enum Plain { ZERO, FIVE = 5, SIX };
enum class Flags : uint { None, High = 0x80000000 };

int weight(Plain p) { return p * 2; }

[numthreads(1, 1, 1)]
void main() {
    show(int3(ZERO, FIVE, Plain::SIX));  //= 0 5 6
    show(weight((Plain)I(6)));           //= 12
    Flags flags = (Flags)U(0x80000000);
    show(flags == Flags::High);          //= true
    show((uint)flags >> 31);             //= 1u
    switch ((Plain)I(5)) {
    case FIVE: show(B(true)); break;     //= true
    default: show(B(false));             //= never
    }
}

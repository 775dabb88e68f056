//! storage 0 = 0x80000035u 15 7u -> 0x8000000bu 14 7u
enum Kind : uint { Flat, Bumpy, Shiny };
// A field of another type starts a new word.
struct Packed { bool lit : 1; Kind kind : 2; uint rest : 5; uint wide : 24; int step : 4; uint next : 3; };
RWStructuredBuffer<Packed> packed;

void overflow(inout uint value) { value = 33; }

[numthreads(1, 1, 1)]
void main() {
    show(packed[0].lit);            //= true
    show(packed[0].kind == Shiny);  //= true
    show(packed[0].wide);           //= 0x800000u
    show(packed[0].step--);         //= -1
    show(packed[0].next);           //= 7u
    packed[0].kind = Bumpy;
    overflow(packed[0].rest);
}

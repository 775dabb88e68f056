//! storage 0 -> 0x1du 0x3fu 5u
enum Kind : uint { Two = 2, Three = 3 };
// Only neighbours with one underlying type share a word.
struct Packed { uint low : 3; Kind kind : 2; uint gap : 3; int negative : 6; uint next : 20; };
RWStructuredBuffer<Packed> output;
struct Switches { bool on : 1; bool off : 1; };

[numthreads(1, 1, 1)]
void main() {
    Packed p = (Packed)0;
    p.low = U(13);
    p.kind = Three;
    p.negative = I(-1);
    p.next = 4;
    p.next++;
    show(p.low);                //= 5u
    show(p.negative);           //= -1
    show((uint)sizeof(Packed)); //= 12u
    output[0] = p;
    p.negative += 33;
    show(p.negative);           //= -32
    Switches s = { B(true), B(false) };
    show(bool2(s.on, s.off));   //= true false
}

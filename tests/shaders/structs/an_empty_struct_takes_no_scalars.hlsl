struct Tag { int answer() { return 42; } };
struct Tagged : Tag { int value; };
struct Holder { Tag tag; int value; };

[numthreads(1, 1, 1)]
void main() {
    Tagged tagged = { I(3) };
    Holder holder = (Holder)I(4);
    show(tagged.answer() + tagged.value);      //= 45
    show(holder.tag.answer() + holder.value);  //= 46
}

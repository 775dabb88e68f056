struct Base { float x; };
struct Derived : Bsae { //= error: did you mean `Base`
    float y;
    float sum() { return x + y; }
};
struct Further : Derived {};
struct Pair { flot2 a; float b; }; //= error: did you mean `float2`
struct Twice { float a; };
struct Twice { float b; }; //= error: defined twice

[numthreads(1, 1, 1)]
void main() {
    Derived derived = { 1, 2 };
    Further further = (Further)0;
    Base base = further;
    Pair pair = { 1, 2, 3 };
    Twice twice;
    twice.b = further.x;
    pair.c = 1; //= error: no member `c`
}

centroid float centred;  //= error: a global variable cannot be `centroid`
export float exported;  //= error: a global variable cannot be `export`
static shared float hidden;  //= error: what is `static`
extern groupshared float outside;  //= error: cannot be `extern`
globallycoherent Texture2D read_only;  //= error: only a writable resource
globallycoherent RWTexture2D<float> writable[2];
float misplaced : register(t0);  //= error: is no resource
string title = "first";
string titles[1] = { "first" };  //= error: an array cannot hold `string`

struct Record {
    const int fixed;  //= error: a member cannot be `const`
    shared int common;  //= error: a member cannot be `shared`
    vertices int corners;  //= error: a member cannot be `vertices`
    uint empty : 0;  //= error: from 1 to 32
    export int method() { return 0; }  //= error: a method cannot be `export`
};

struct Left { int a; };
struct Right { int b; };
struct Both : Left, Right {};  //= error: one base

uniform float constant() { return 0; }  //= error: a function cannot be `uniform`
static export void secret() {}  //= error: what is `static`
void flat(uniform linear float value) {}  //= error: is not interpolated
void smooth(triangle linear float4 corners[3]) {}  //= error: no interpolation modifier
void mixed(triangle line float4 corners[3]) {}  //= error: one kind of primitive
void roles(out vertices indices uint3 triples[1]) {}  //= error: is only one of

[numthreads(1, 1, 1)]
void main() {
    noperspective float local;  //= error: a local variable cannot be `noperspective`
    title = "second";  //= error: cannot write to a string
    bool flag = true;
    flag |= false;
    flag += true;  //= error: does not apply to `bool`
}

// Comments that would break Rust: */ #![no_std] "quotes" \u{0} {braces} [links] <html>
// ```
// compile_error!("a doctest");
// ```
//
//     compile_error!("an indented doctest");
struct Self {
    float type; // ends with a brace {
    float self;
    float self_;
    float _;
    float _pad20;
    float3 as_bytes;
};

struct Default { bool match; };
struct f32 { float mod; };
struct Option { uint clone : 4; uint set_clone : 4; uint fn : 4; };
struct Bool { float3x3 core; };
enum f { crate, super };

namespace a { struct b { float x; }; }
struct a_b { int y; };

template <typename T, int N>
struct Box { T items[N]; };

static const uint SPIRV = 5;
static const uint loop = 6;

cbuffer bindings : register(b0) {
    Self SET;
    Default BINDING;
    f32 impl;
    Option std;
    Bool value;
    f other;
    a::b nested;
    a_b flat_name;
    Box<float, 2> boxed;
};

cbuffer Light : register(b1) { float range; };
RWStructuredBuffer<float> move : register(u2);

[numthreads(1, 1, 1)]
void async() {
    move[0] = SET.type + range;
}

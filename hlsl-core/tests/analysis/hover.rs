//! What is said of the name under the cursor.

use crate::fixture::{Fixture, check_all};

/// A shader, and all that is said, joined by ` | `.
const CASES: &[(&str, &str)] = &[
    ("void f(inout float3 $0p : POSITION);", "inout float3 p : POSITION"),
    (
        "// The gain.\nstatic const float2 $0g = float2(0.1, 2) * 2; // Linear.",
        "static const float2 g | = { 0.2, 4.0 } | The gain.\nLinear.",
    ),
    ("enum E { A = -2, B }; static int x = $0B;", "E::B | = -1"),
    ("typedef uint2 Id; void f(Id $0id) {}", "Id id | is uint2"),
    ("static const int N = 2; groupshared int $0a[N * 2];", "groupshared int a[N * 2] | is int[4]"),
    ("#define real float\nstatic real $0x;", "static real x | is float"),
    ("#define D(t, n) static Texture2D<t> n\nD(uint, x); void f() { $0x; }", "static Texture2D<uint> x"),
    ("template<typename T> struct B { T v; }; void f(B<half2> b) { b.$0v; }", "T B::v | is half2"),
    (
        "/// Mixes.\nfloat mix(float a, float t = 0.5); float mix(float a, float t) { return $0mix(a); }",
        "float mix(float a, float t) | Mixes.",
    ),
    ("// Of f.\nvoid f(int $0x);", "int x"),
    (
        "#define TWO 2\n#define TWICE(a) (TWO * a) // Doubles.\nstatic int x = $0TWICE(1 + 1);",
        "#define TWICE(a) (TWO * a) | -> (2 * 1 + 1) | Doubles.",
    ),
    ("void f(float4 v) { v.$0zy; }", "float2 zy"),
    ("static float x = $0rsqrt(2);", "T rsqrt(T x) | `1 / sqrt(x)`."),
    (
        "SubpassInput<uint2> t; void f() { t.$0SubpassLoad(); }",
        "uint2 SubpassLoad() | Reads this pixel of the input attachment.",
    ),
    ("void f(uint i : $0SV_GroupID);", "SV_GroupID | The workgroup's position in the dispatch."),
    (
        "cbuffer C : register(b3, space1) { float a; float3 $0b; float3 c; float4 d; };",
        "float3 b | at 4+12+0 | C at 1.3",
    ),
    ("cbuffer C { float a; float3 b; float3 $0c; float4 d; };", "float3 c | at 16+12+4 | C at 0.0"),
    ("SamplerState s; cbuffer $0C { float2 a; };", "cbuffer C | size 16 | C at 0.1"),
    ("[[vk::binding(5, 2)]] Texture2D<float> $0t; float broken() { return missing; }", "Texture2D<float> t | t at 2.5"),
    (
        "struct S { float a[2]; float $0b; }; ConstantBuffer<S> c; StructuredBuffer<S> s;",
        "float S::b | at 32+4+12 | at 8+4+0",
    ),
    (
        "struct S { float a; float4 $0b; }; ByteAddressBuffer r; S f() { return r.Load<S>(0); }",
        "float4 S::b | at 4+16+0",
    ),
    ("struct S { float $0a; };", "float S::a"),
];

#[test]
fn hover() {
    check_all(CASES, |&(text, expected)| {
        let name = Fixture::new(text).names().pop();
        let Some(name) = name else { return Some("nothing".to_owned()) };
        let symbol = &name.symbol;
        let mut parts = vec![symbol.declaration.clone()];
        if let Some(ty) = &symbol.resolved_type {
            parts.push(format!("is {ty}"));
        }
        if let Some(value) = &symbol.value {
            parts.push(format!("= {value}"));
        }
        if let Some(expansion) = &name.expansion {
            parts.push(format!("-> {expansion}"));
        }
        parts.extend(symbol.placements.iter().map(|placed| match placed.offset {
            Some(offset) => format!("at {offset}+{}+{}", placed.size, placed.padding),
            None => format!("size {}", placed.size),
        }));
        parts.extend(
            symbol.bindings.iter().map(|each| format!("{} at {}.{}", each.name, each.slot.set, each.slot.binding)),
        );
        if !symbol.documentation.is_empty() {
            parts.push(symbol.documentation.clone());
        }
        let found = parts.join(" | ");
        (found != expected).then_some(found)
    });
}

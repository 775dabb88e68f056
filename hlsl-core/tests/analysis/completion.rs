//! What can be written at the cursor, mostly in code that is not finished.

use hlsl_core::analysis;

use crate::fixture::{Fixture, check_all};

const S: &str = "struct B { int base; }; struct S : B { float3 position; int get(); }; static S global;\n";

/// A shader that follows [`S`], and names that are offered in this order. Those after `!` are not; with `.` nothing is.
const CASES: &[(&str, &str)] = &[
    ("void f(S s) { s.$0 }", "position get base !f !abs !S"),
    ("void f(S s) { s.po$0sition = 1; }", "position"),
    ("void f(S s) { float x = 1 + max(2, (s.$0\n int y; }", "position"),
    ("void f(S s) { if (s.$0\n s.base++; }\n }\nvoid g() {}", "position"),
    ("void f(S s) { int x = true ? s.$0\n }", "position"),
    ("void f(S s[2]) { for (int i = 0; i < s[i].$0\n }", "position"),
    ("void f() { for (int i = 0; i < $0\n }", "i f abs"),
    ("void f(int a[2], int i) { int x = a[$0\n int y; }", "i !unroll"),
    ("static const int N = 2; static int a[$0", "N"),
    ("S make(); void f() { make().$0", "position"),
    ("ConstantBuffer<S> c; StructuredBuffer<S> b; void f() { c.$0; }", "position"),
    ("StructuredBuffer<S> b; void f() { b[0].$0; }", "position"),
    ("struct T { void f() { if (true) { $0\n } int later; };", "later"),
    ("struct T { void f() { if (this.$0\n } } int later; };", "later"),
    ("void f(S s) { s.position.$0 }", "x y z xy xyz r rgb !w !position"),
    ("void f(float2 v) { v.yx$0 }", "yx yxx yxy !yxz"),
    ("void f(float2x3 m) { m.$0 }", "_m00 _m12 _23 !_m20"),
    ("Texture2D t; void f() { t.$0 }", "Sample Gather Load mips !Store !Append"),
    ("RWByteAddressBuffer b; void f() { b.$0 }", "Load Store !Sample"),
    (
        "void f(int a) { int b; { int inner; } { int c = $0; int after; } }",
        "c a b global abs float3 while !inner !after",
    ),
    ("void f(int a) { $0\n a = 1; } static int after;", "a !after"),
    ("namespace n { static int x; struct T {}; } static int y = n::$0", "x T !global"),
    ("enum class E { A, C }; static E e = E::$0", "A C !global"),
    ("void f() { vk::$0 }", "RawBufferLoad BufferPointer !abs"),
    ("template<typename T> void never(T t, S s) { s.$0 }", "position"),
    ("template<typename T> void g(T t) { t.$0; } void f() { g(global); }", "position"),
    ("#define M(a) a\nvoid f(S s) { M(s.$0); }", "position"),
    ("#define ONE 1\n#define GONE\n#undef GONE\nint f() { return $0; }\n#define LATER", "ONE !GONE !LATER"),
    ("#define ONE 1\n#ifdef $0\n#endif", "ONE !global"),
    ("#$0", "define include"),
    ("#include \"missing.h\"\nvoid f(S s) { s.$0 }", "position"),
    ("void f(int a) {\n#if 0\n$0\n#endif\n}", "a global"),
    ("$0", "S float4 cbuffer"),
    ("void f($0", "S float4"),
    ("float4 f(float4 p : $0", "SV_Position TEXCOORD !global"),
    ("struct T { float4 p : SV_$0; };", "SV_Position"),
    ("[$0\nvoid f() {}", "unroll numthreads !global"),
    ("void f() { [$0] for (;;) {} }", "unroll"),
    ("[[$0]] Texture2D t;", "vk::binding"),
    ("[[vk::$0]] Texture2D t;", "binding !numthreads"),
    ("void f(int a[2], int i) { a[$0] }", "i !unroll"),
    ("void f(int i) { i = true ? 1 : $0; }", "i !SV_Position"),
    ("void f() { float $0 }", "."),
    ("// global.$0", "."),
    ("static float x = 1.$0", "."),
    ("void f() { printf(\"global.$0\"); }", "."),
];

#[test]
fn names() {
    check_all(CASES, |&(text, expected)| {
        let fixture = Fixture::new(&format!("{S}{text}"));
        let items = analysis::complete(fixture.unit(), &fixture.file(), fixture.offset()).items;
        let names: Vec<_> = items.iter().map(|item| item.name.as_str()).collect();
        let mut rest = names.iter();
        let holds = |word: &str| match word.strip_prefix('!') {
            Some(absent) => !names.contains(&absent),
            None if word == "." => names.is_empty(),
            None => rest.any(|name| *name == word),
        };
        (!expected.split(' ').all(holds)).then(|| format!("{:?}", &names[..names.len().min(20)]))
    });
}

#[test]
fn an_include_is_left_to_the_caller() {
    let fixture = Fixture::new("  #  include <noise/«sim$0plex.h>");
    let completions = analysis::complete(fixture.unit(), &fixture.file(), fixture.offset());
    assert_eq!(completions.include_folder.as_deref(), Some("noise/"));
    assert_eq!(&fixture.file().text()[completions.range], "simplex.h");
}

/// A shader, and the active signature with its active parameter marked.
const CALLS: &[(&str, &str)] = &[
    ("void g(int a, float b = 1); void f() { g(1, $0", "void g(int a, «float b = 1»)"),
    ("void g(int a); void g(float b); void f() { g(1.5f$0); }", "void g(«float b»)"),
    ("void g(int a); void g(int a, int b); void f() { g(1, $0 }", "void g(int a, «int b»)"),
    ("void g(int a, int b); void f() { g(max(1, 2), (3 + $0", "void g(int a, «int b»)"),
    ("void g(float2 a, int b); void f() { g(float2(1, $0", "void g(«float2 a», int b)"),
    ("struct S { void m(int a); }; void f(S s) { s.m($0) }", "void S::m(«int a»)"),
    ("template<typename T> T g(T a); void f() { g<int>($0", "template<typename T> T g(«T a»)"),
    ("void f() { lerp(0, 1, $0", "T lerp(T from, T to, «T t»)"),
    (
        "TextureCube<half3> t; SamplerState s; void f() { t.SampleLevel(s, $0",
        "half3 SampleLevel(SamplerState sampler, «float3 location», float level, [out uint status])",
    ),
    (
        "RWTexture2DArray<uint> t; void f() { t.GetDimensions($0",
        "void GetDimensions(«out uint width», out uint height, out uint layers)",
    ),
    ("#define M(a, b) a\nvoid f() { M(1, $0", "M(a, «b»)"),
    ("void g(int a); void f() { g(1); $0 }", ""),
    ("void g(int a, $0", ""),
];

#[test]
fn signatures() {
    check_all(CALLS, |&(text, expected)| {
        let fixture = Fixture::new(text);
        let found = analysis::call_at(fixture.unit(), &fixture.file(), fixture.offset()).map(|call| {
            let signature = &call.signatures[call.signature];
            let active = signature.parameters[call.argument].clone();
            let label = &signature.label;
            format!("{}«{}»{}", &label[..active.start], &label[active.clone()], &label[active.end..])
        });
        let found = found.unwrap_or_default();
        (found != expected).then_some(found)
    });
}

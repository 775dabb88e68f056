//! A rename changes every place of a name, or is refused.

use hlsl_core::analysis::{self, Includers, Refusal};

use crate::fixture::{Fixture, Mark, check_all, marks};

/// Renames the name under the cursor to `new`.
fn rename(fixture: &Fixture, new: &str) -> Result<Vec<Mark>, Refusal> {
    let rename = fixture.usages().rename(new)?;
    fixture.units().try_for_each(|unit| rename.check(unit))?;
    Ok(marks(rename.places()))
}

const RENAMED: &[&str] = &[
    "int f(int «$0x», float4 v) { return «x» + v.x; }",
    "void «g»(int); void g(float); void f() { «$0g»(1); g(1.5f); }",
    "float4 main(float4 «$0COLOR» : COLOR) : SV_Target { return «COLOR»; }",
    "Texture2D «$0t0» : register(t0); float4 f() { return «t0»[uint2(0, 0)]; }",
    "struct «$0S» {}; typedef struct «S» T; void f(«S» s);",
    "typedef struct «S» {} «S»; static «$0S» s;",
    "namespace a { void «$0g»() {} } using a::«g»; void f() { «g»(); }",
    "void «$0constants»() {} [patchconstantfunc(\"«constants»\")] void hull() {}",
    "#define «$0N» 1\n#ifdef «N»\nstatic int x = «N»;\n#endif",
    "#define F(«$0a») («a» + 1)\nint f(int a) { return F(a); }",
    "#define TWICE(a) (a + a)\nint f(int «$0x») { return TWICE(«x»); }",
    "#define IGNORE(a)\nvoid f(int «$0size») { IGNORE(«size»); }",
    // One use that stands for two things ties them together.
    "#define GET «x»\nint f(int «$0x») { return GET; } int g(int «x») { return GET; }",
    "struct A { int «$0v»; }; struct B { int «v»; }; template<typename T> int g(T t) { return t.«v»; }
     int f(A a, B b) { return g(a) + g(b); }",
    "//- a.hlsl\nstatic int «$0size»;\n#include \"h.h\"\n//- b.hlsl\nstatic float «size»;\n#include \"h.h\"
     //- h.h\nint f() { return «size»; }",
    // What no shader reads is renamed where nothing else can be meant.
    "static int «$0size»; template<typename T> int never(T t) { return «size» + t.size; }",
    "struct S { int «$0size»; }; template<typename T> int never(T t, int size) { return t.«size»; }",
    "template<typename T, typename U> struct P {}; template<typename T, typename «$0U»> void f(P<T, «U»> p);",
    "#if 0\nstatic half «size»;\n#else\nstatic float «$0size»;\n#endif\nfloat f() { return «size»; }",
    "#if 0\n#define «N» 1\n#else\n#define «$0N» 2\n#endif",
    "void f(int «$0size») {\n#if 0\n«size» = s.size;\n#endif\n} void g(int size) {\n#if 0\nsize++;\n#endif\n}",
    "#if 0\nvoid f(half «size») {\n#else\nvoid f(float «$0size») {\n#endif\n«size»++; }",
    "//- a.hlsl\nstatic int «$0size»;\n#if 0\n#include \"h.h\"\n#endif\n//- h.h\nint f() { return «size»; }",
    "static int «$0size»; void f(int other) { int size; }\n#if 0\n#error size\n#endif",
];

#[test]
fn every_place_is_renamed() {
    check_all(RENAMED, |text| {
        let fixture = Fixture::new(text);
        let found = rename(&fixture, "fresh").map_err(|refusal| refusal.to_string());
        (found.as_ref() != Ok(&fixture.marks)).then(|| format!("{found:?}"))
    });
}

/// A shader, a new name, and some words of the refusal.
const REFUSED: &[(&str, &str, &str)] = &[
    ("static int $0x;", "1x", "cannot be a name"),
    ("static int $0x;", "while", "cannot be a name"),
    ("static int $0x;", "a b", "cannot be a name"),
    ("static int $0x;", "", "cannot be a name"),
    ("static float x = $0abs(1);", "y", "built into the language"),
    ("//- a.hlsl -DFOG\n#if $0FOG\n#endif", "MIST", "options"),
    ("#ifdef $0FOG\n#endif", "MIST", "no file declares"),
    ("#define D(n) static int n##_size\nD(x); int f() { return $0x_size; }", "y", "a macro builds"),
    ("#define G(n) n##_size\nstatic int $0x_size; int f() { return G(x); }", "y", "a macro builds"),
    ("#define D(n) static int n, n##_size\nD($0x);", "y", "a macro builds on"),
    ("static int $0x; static int y;", "y", "defined twice"),
    ("static int y; int f(int $0x) { return x + y; }", "y", "stand for something else"),
    ("static int $0x; int f(int y) { return x + y; }", "y", "stand for something else"),
    ("float $0g(float x) { return x; } float f(float v) { return g(v) + abs(v); }", "abs", "stand for something else"),
    ("void $0g(int); void h(float); void f() { g(1); h(1); }", "h", "stand for something else"),
    ("#define N 1\nint f(int $0x) { return x; }", "N", "would break"),
    ("#define $0M 1\n#ifdef N\n#endif", "N", "stand for something else"),
    (
        "//- a.hlsl\n#include \"h.h\"\n//- b.hlsl\nstatic int y;\n#include \"h.h\"\n//- h.h\nstatic int $0x;",
        "y",
        "`b.hlsl`",
    ),
    ("static int $0size; void f(int size) {\n#if 0\nsize++;\n#endif\n}", "y", "inactive branch"),
    ("static int size; void f() {\n#if 0\nsize++;\n#endif\nint $0size; }", "y", "inactive branch"),
    ("struct A { int $0v; }; struct B { int v; }; template<typename T> int g(T t) { return t.v; }", "y", "template"),
    ("struct A { int $0x; }; template<typename T> int g(T t) { return t.x; }", "y", "template"),
    ("void $0g(int); void g(float); template<typename T> void never(T t) { g(t); }", "y", "template"),
    ("static int $0TINT;\n#if 0\nfloat f(float c : TINT);\n#endif", "y", "inactive branch"),
    ("void f(int $0x) {\n#if 0\nint y;\n#endif\nx++; }", "y", "may clash"),
    ("#define A x\n#define B A\nint f(int $0x) {\n#if 0\nreturn B;\n#endif\n}", "y", "`B` may name `x`"),
    ("static int $0size;\n#if 0\nsi\\\nze\n#endif", "y", "backslash"),
    ("void f(int $0x) { x++; }\n#if 0\n#define y 1\n#endif", "y", "may clash"),
];

#[test]
fn what_might_change_a_shader_is_refused() {
    check_all(REFUSED, |&(text, new, reason)| {
        let found = rename(&Fixture::new(text), new).map_err(|refusal| refusal.to_string());
        (!found.as_ref().is_err_and(|refusal| refusal.contains(reason))).then(|| format!("{found:?}"))
    });
}

/// A shader beside `lib/a.h`, `a.h` and `b.h`; a new name for `lib/a.h`; and some words of the refusal, if any.
const FILES: &[(&str, &str, &str)] = &[
    (
        "#include \"lib/«a.h»\"\n#if __has_include(<lib/«a.h»>)\n#endif\n#if 0\n#include \"lib/«a.h»\"\n#endif",
        "c.h",
        "",
    ),
    ("#include \"lib/«a.h»\"\n#include \"a.h\"", "c.h", ""),
    ("#include \"lib/a.h\"\n#if 0\n#include \"a.h\"\n#endif", "c.h", "inactive branch"),
    ("#include \"lib/a.h\"\n#include \"b.h\"", "b.h", "already read"),
    ("#define A \"lib/a.h\"\n#include A", "c.h", "a macro"),
    ("#include \"lib/a.h\"", "../c.h", "cannot be"),
];

#[test]
fn includes_follow_their_file() {
    check_all(FILES, |&(text, new, reason)| {
        let fixture = Fixture::new(&format!("{text}\n//- lib/a.h\n$0\n//- a.h\n\n//- b.h\n"));
        let index = analysis::index(fixture.unit());
        match Includers::new(&fixture.file(), [&index].into_iter()).rename(new) {
            Ok(places) => (!reason.is_empty() || marks(&places) != fixture.marks).then(|| format!("{places:?}")),
            Err(refusal) => (reason.is_empty() || !refusal.message.contains(reason)).then_some(refusal.message),
        }
    });
}

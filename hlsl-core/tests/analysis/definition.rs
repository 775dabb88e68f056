//! From a name to its definition, and to its references.

use crate::fixture::{Fixture, check_all, marks};

const DEFINITIONS: &[&str] = &[
    "static int x; void f(int «x») { x$0++; }",
    "static int «x»; void f(int x) { ::$0x++; }",
    "void f() { int x; { int «x»; $0x++; } }",
    "void f() { int «x»; { int x; } $0x++; }",
    "void g(int); void «g»(float); void f() { $0g(1.5f); }",
    "void g(); void f() { $0g(); } void «g»() {}",
    "void $0g(); void «g»() {}",
    "void «g»(int); void «g»(float); void f() { $0g(1, 2); }",
    "float «abs»(float x, float y); void f() { $0abs(1, 2); }",
    "float abs(float x, float y); void f() { $0abs(1); }",
    "struct A { int v; }; struct B { int «v»; }; void f(B b) { b.$0v++; }",
    "struct A { int «v»; }; struct B : A { int v; }; void f(B b) { b.A::$0v++; }",
    "struct A { int «v» : 3; }; ConstantBuffer<A> a; int f() { return a.$0v; }",
    "struct S { int f() { return $0later(); } int «later»() { return 1; } };",
    "struct S { int g(); }; int S::«g»() { return 1; } void f(S s) { s.$0g(); }",
    "struct S; void f($0S s); struct «S» {};",
    "struct «S» {}; void f(const struct $0S s);",
    "struct S {}; typedef S «T»; static $0T t;",
    "enum E { A, «B» }; static int x = $0B;",
    "enum class «E» { A }; static E x = $0E::A;",
    "namespace a { namespace «b» { static int x; } } static int y = a::$0b::x;",
    "namespace a { static int «x»; } using a::x; static int y = $0x;",
    "namespace a { void «g»() {} } using a::g; void f() { $0g(); }",
    "cbuffer C { float «scale»; }; float f() { return $0scale; }",
    "static const int «N» = 4; [numthreads($0N, 1, 1)] void main() { int a[N]; }",
    "void «constants»() {} [patchconstantfunc(\"$0constants\")] void hull() {}",
    // Templates, with and without instances.
    "template<typename T> T «twice»(T x) { return x + x; } static int y = $0twice(1);",
    "template<typename T> void g(T) {} template<> void «g»<float>(float) {} void f() { $0g(1.5f); }",
    "template<typename T> struct «Box» { T v; }; static $0Box<int> b;",
    "template<typename T> struct Box { T «v»; }; void f(Box<int> b) { b.$0v++; }",
    "template<typename «T»> void g($0T x) {}",
    "template<int «N»> int g() { return $0N; }",
    "struct S { int «v»; }; template<typename T> void never(T t, S s) { s.$0v = t; }",
    "template<typename T> struct Box { T «v»; T get(); }; template<typename T> T Box<T>::get() { return $0v; }",
    "struct A { int «v»; }; struct B { int «v»; }; template<typename T> int g(T t) { return t.$0v; }
     int f(A a, B b) { return g(a) + g(b); }",
    // Macros and includes.
    "#define «N» 1\nstatic int x = $0N;",
    "#define N 1\n#undef N\n#define «N» 2\n#if $0N\n#endif",
    "#define «A» 1\n#define B $0A\nstatic int x = B;",
    "#define F(«a») $0a",
    "#define TWICE(a) (a + a)\nint f(int «x») { return TWICE($0x); }",
    "#define DECLARE(name) static int name\nDECLARE(«x»); int f() { return $0x; }",
    "#define DECLARE static int «x»\nDECLARE; int f() { return $0x; }",
    "#define DECLARE(name) static int name##_size\n«»DECLARE(x); int f() { return $0x_size; }",
    "//- main.hlsl\n#include \"$0a.h\"\n//- a.h\n«»",
    "//- main.hlsl\nstatic int «x»;\n#include \"a.h\"\n//- a.h\nint f() { return $0x; }",
    "#line 100 \"other\"\nstatic int «x»; int f() { return $0x; }",
    // Broken and inactive code.
    "#include \"missing.h\"\nstatic int «x»; int f() { return $0x; }",
    "int f(int «x») { g($0x, ; }",
    "int f(int «x») { if ($0x > ) {} }",
    "int f(int «x») { if (true) { return $0x; }\nvoid g() {}",
    "static int x; int f(int «x») {\n#if 0\nreturn $0x;\n#endif\n}",
    "/* é😀 */ static int «é»;\r\nint f() {\r\n return $0é; }",
];

#[test]
fn definitions() {
    check_all(DEFINITIONS, |text| {
        let fixture = Fixture::new(text);
        let found = marks(fixture.names().iter().filter_map(|name| name.symbol.definition.as_ref()));
        (found != fixture.marks).then(|| format!("{found:?}"))
    });
}

const REFERENCES: &[&str] = &[
    "void f(int «$0x») { «x»++; { int x; x++; } «x»--; } void g(int x) { x++; }",
    "void «g»(int); void g(float); void f() { «$0g»(1); g(1.5f); } void «g»(int) {}",
    "struct A { int «$0v»; int get() { return «v»; } }; struct B { int v; }; int f(A a, B b) { return a.«v» + b.v; }",
    "struct «S»; struct «$0S» { «S» same(); }; «S» «S»::same() { return («S»)0; }",
    "struct S { static const int «$0N»; }; const int S::«N» = 1; static int x = S::«N»;",
    "namespace «$0n» { static int a; } namespace «n» { static int b; } static int c = «n»::a;",
    "interface I { void «$0run»(); }; class C : I { void «run»() {} }; void f(C c, I i) { c.«run»(); i.«run»(); }",
    "#ifndef «GUARD»\n#define «$0GUARD»\n#endif\n#if defined(«GUARD»)\n#undef «GUARD»\n#endif",
    "static int «$0x»;\n#define X «x»\nint f() { return X; }",
    "static int «$0x»;\n#if 0\nint f() { return «x»; }\n#endif",
    "//- a.hlsl\n#include \"h.h\"\nvoid f() { «$0g»(); }\n//- b.hlsl\n#include \"h.h\"\nvoid f() { «g»(); }
     //- c.hlsl\nvoid g() {} void f() { g(); }\n//- h.h\nvoid «g»() {}",
    "//- a.hlsl -DFOG\n#ifdef «$0FOG»\n#endif\n//- b.hlsl -DX -DFOG\n#if «FOG»\n#endif",
];

#[test]
fn references() {
    check_all(REFERENCES, |text| {
        let fixture = Fixture::new(text);
        let found = marks(&fixture.usages().references(true));
        (found != fixture.marks).then(|| format!("{found:?}"))
    });
}

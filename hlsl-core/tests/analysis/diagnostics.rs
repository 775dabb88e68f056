//! One error hides no other, and nothing panics on half a shader.

use hlsl_core::analysis;

use crate::fixture::{Fixture, check_all};

/// A shader, and the lines of its errors.
const CASES: &[(&str, &[u32])] = &[
    ("#include \"missing.h\"\nstatic int x = y;", &[1, 2]),
    ("#include\nstatic int x = y;", &[1, 2]),
    ("#if 1\nstatic int x = y;", &[1, 2]),
    ("#define M(a)\nM(1, 2)\nstatic int x = y;", &[2, 3]),
    ("static int x = y;\n/*", &[1, 2]),
    ("static int a = y;\nstatic int b = y;", &[1, 2]),
    ("void f() { y;\nvoid g() {}\nvoid h() {}", &[1, 2]),
    ("#line 100\nstatic int x = y;", &[2]),
];

#[test]
fn errors() {
    check_all(CASES, |&(text, expected)| {
        let diagnostics = analysis::diagnose(Fixture::new(text).unit()).diagnostics;
        let mut lines: Vec<_> = diagnostics.iter().map(|error| error.location.as_ref().unwrap().line).collect();
        lines.sort();
        (lines != expected).then(|| format!("{diagnostics:?}"))
    });
}

#[test]
fn every_beginning_of_a_shader_is_answered() {
    let text = "#define M(a) a##b\nnamespace n { enum E { A }; template<typename T, int N> struct S : T { T v[N]; T f(); }; }
        cbuffer C : register(b0) { float é : packoffset(c1); } using n::E; /* c */
        [numthreads(1, 1, 1)] void main(uint i : SV_GroupIndex) { for (int M(a) = 0; ab < 2;) switch (i) { case n::A: abs(é).x; } }";
    for (end, _) in text.char_indices() {
        let fixture = Fixture::new(&format!("{}$0", &text[..end]));
        let analysis = fixture.analysis();
        assert!(analysis.names.iter().all(|name| text.get(name.range.clone()).is_some()));
        assert!(analysis::complete(fixture.unit(), &fixture.file(), end).range.end <= end);
        analysis::call_at(fixture.unit(), &fixture.file(), end);
    }
}

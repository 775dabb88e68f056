//! What is shown of a whole file.

use crate::fixture::Fixture;

#[test]
fn the_outline_nests_what_stands_outside_functions() {
    let fixture = Fixture::new(
        "namespace n { struct S { int v; void f(int p) { int l; } }; }\ncbuffer C { float a; }\n#define M\n",
    );
    let outline = fixture.analysis().outline;
    let text = fixture.file();
    let line = |item: &hlsl_core::analysis::OutlineItem| {
        let parent = item.parent.map_or("", |parent| &outline[parent].name);
        format!("{parent}/{}: {}", &text.text()[item.name_range.clone()], item.detail)
    };
    let lines: Vec<_> = outline.iter().map(line).collect();
    let expected = [
        "/n: namespace n",
        "n/S: struct n::S",
        "S/v: int n::S::v",
        "S/f: void n::S::f(int p)",
        "/C: cbuffer C",
        "C/a: float a",
        "/M: #define M",
    ];
    assert_eq!(lines, expected);
    assert_eq!(&text.text()[outline[3].range.clone()], "void f(int p) { int l; }");
}

#[test]
fn hints_follow_members_of_buffers_and_resources() {
    let fixture = Fixture::new(
        "cbuffer C : register(b0)« { float a«, b[2];« }; struct S { int unused; }; SamplerState s : register(s1);«
         #define TEXTURE(name, slot) Texture2D name : register(t##slot)
         TEXTURE(t, 2)«;",
    );
    let offsets: Vec<_> = fixture.analysis().hints.iter().map(|hint| hint.offset).collect();
    assert_eq!(offsets, fixture.marks.iter().map(|&(_, offset)| offset).collect::<Vec<_>>());
}

#[test]
fn a_branch_is_inactive_only_if_no_inclusion_reads_it() {
    let fixture = Fixture::new(
        "//- main.hlsl\n#include \"h.h\"\n#define B\n#include \"h.h\"
         //- h.h\n$0#if 0\nint never;\n#elif defined(B)\nint second;\n#else\nint first;\n#endif",
    );
    let file = fixture.file();
    let inactive: Vec<_> = fixture.analysis().inactive.into_iter().map(|range| file.text()[range].trim()).collect();
    assert_eq!(inactive, ["int never;"]);
}

//! Which files and entry points are compiled, under which names, and which errors are shown.

use hlsl_build::{Build, Stage};

use crate::project::{Project, errors, including, names, storing};

const TWO_STAGES: &str =
    "float4 vs(float4 p : POSITION) : SV_Position { return p; }\nfloat4 ps() : SV_Target { return 1; }";

#[test]
fn every_entry_point_gets_a_module_under_its_path() {
    let project = Project::new(&[
        ("post/blur.hlsl", &storing("1")),
        ("sky-box.frag", "float4 main() : SV_Target { return 1; }"),
        ("two.fx", TWO_STAGES),
        ("header.hlsl", "float twice(float x) { return 2 * x; }"),
        ("notes.txt", "not HLSL"),
    ]);
    project.compile();
    let paths: Vec<_> = project.outputs().into_keys().collect();
    let modules = ["post/blur.main.spv", "sky-box.frag.main.spv", "two.ps.spv", "two.vs.spv"];
    assert_eq!(paths[..4], modules.map(|module| std::path::Path::new("shaders").join(module)));
    assert_eq!(paths.len(), 5);
    assert!(project.rust().contains("pub mod sky_box_frag {") && !project.rust().contains("header"));
}

#[test]
fn hidden_and_excluded_files_are_left_out() {
    let skipped = [".#a.hlsl", ".git/b.hlsl", "a.hlsl~", "#a.hlsl#", "a.hlsl.swp", "old/c.hlsl", "x/draft_d.hlsl"];
    let project = Project::new(&skipped.map(|path| (path, "not HLSL")));
    project.write("a.hlsl", storing("1"));
    let output = project.build().exclude("old").exclude("**/draft_*").try_compile().unwrap();
    assert_eq!(names(&output.spirv_files), ["a.main.spv"]);
}

#[test]
fn options_of_a_file_come_after_those_of_the_build() {
    let project = Project::new(&[("a.hlsl", &storing("N")), ("post/b.hlsl", &storing("N"))]);
    project.build().file("post", |file| file.define("N", 7002)).define("N", 7001).try_compile().unwrap();
    assert!(project.has_word("a.main.spv", 7001) && project.has_word("post/b.main.spv", 7002));
}

#[test]
fn a_pattern_that_matches_nothing_is_an_error_with_a_guess() {
    let project = Project::new(&[("blur.hlsl", &storing("1"))]);
    let error = project.build().file("blurr.hlsl", |file| file).try_compile().unwrap_err().to_string();
    assert!(error.contains("did you mean `blur.hlsl`?"), "{error}");
}

#[test]
fn a_stage_or_an_entry_narrows_a_file() {
    let project = Project::new(&[("two.hlsl", TWO_STAGES)]);
    assert_eq!(names(&project.build().stage(Stage::Pixel).try_compile().unwrap().spirv_files), ["two.ps.spv"]);
    assert_eq!(names(&project.build().entry("vs").try_compile().unwrap().spirv_files), ["two.vs.spv"]);
    let error = project.build().entry("main").try_compile().unwrap_err().to_string();
    assert!(error.contains("`vs`") && error.contains("`ps`"), "{error}");
}

#[test]
fn all_errors_of_all_files_are_shown_once() {
    let project = Project::new(&[
        ("a.hlsl", &storing("missing")),
        ("b.hlsl", &including("wrong.hlsl")),
        ("c.hlsl", &including("wrong.hlsl")),
        ("wrong.hlsl", "#define VALUE 1\n\nfloat f() { return absent; }"),
    ]);
    assert_eq!(errors(project.build().try_compile()), ["a.hlsl:2", "wrong.hlsl:3"]);
}

#[test]
fn a_typo_does_not_turn_a_shader_into_a_header() {
    let project = Project::new(&[("a.hlsl", "\n[numthreads(1, 1, 1) void main() {}")]);
    assert_eq!(errors(project.build().try_compile()), ["a.hlsl:2"]);
}

#[test]
fn a_header_may_rely_on_its_includer() {
    let project = Project::new(&[
        ("a.hlsl", &format!("#define READY\n#define CLOSE }}\ntypedef float Real;\n{}", including("guarded.hlsl"))),
        ("guarded.hlsl", "#ifndef READY\n#error include this later\n#endif\n#include \"odd.hlsl\""),
        ("odd.hlsl", "#define VALUE 1\nReal half_of(Real x) { return x / 2; CLOSE"),
    ]);
    assert_eq!(names(&project.compile().spirv_files), ["a.main.spv"]);
}

#[test]
fn broken_files_that_include_only_each_other_are_reported() {
    let project = Project::new(&[
        ("a.hlsl", "#pragma once\n#include \"b.hlsl\"\nvoid f( {}"),
        ("b.hlsl", "#pragma once\n#include \"a.hlsl\"\n"),
    ]);
    assert!(errors(project.build().try_compile()).contains(&"a.hlsl:3".to_owned()));
}

#[test]
fn two_names_that_give_one_identifier_are_an_error() {
    for (one, other) in
        [("a-b.hlsl", "a_b.hlsl"), ("post.hlsl", "post/c.hlsl"), ("a.hlsl", "a.fx"), ("x.y/a.hlsl", "x_y/b.hlsl")]
    {
        let project = Project::new(&[(one, &storing("1")), (other, &storing("2"))]);
        assert_eq!(errors(project.build().try_compile()), ["name-clash"], "{one}");
    }
}

// macOS takes the two names for one.
#[cfg(not(target_os = "macos"))]
#[test]
fn a_composed_and_a_decomposed_name_are_one_identifier() {
    for (one, other) in [("caf\u{e9}.hlsl", "cafe\u{301}.hlsl"), ("\u{d55c}/a.hlsl", "\u{1112}\u{1161}\u{11ab}/b.hlsl")]
    {
        let project = Project::new(&[(one, &storing("1")), (other, &storing("2"))]);
        assert_eq!(errors(project.build().try_compile()), ["name-clash"], "{one}");
    }
}

#[test]
fn two_modules_that_ask_for_one_file_are_an_error() {
    let permuted = format!("#ifdef MAIN\n{}#else\n{}#endif", storing("3"), storing("4")).replace("main", "b");
    let project = Project::new(&[("a.hlsl", &permuted), ("a.b.hlsl", &storing("2"))]);
    assert_eq!(errors(project.build().file("a.hlsl", |file| file.permute_flag("MAIN")).try_compile()), ["name-clash"]);
}

#[test]
fn a_missing_folder_is_an_error_with_a_guess() {
    let project = Project::new(&[]);
    let error = Build::new(project.path("shader")).out_dir(project.path("out")).try_compile().unwrap_err().to_string();
    assert!(error.contains("cannot find the folder") && error.contains("shaders`?"), "{error}");
}

#[test]
fn two_builds_need_two_names() {
    let project = Project::new(&[("a.hlsl", &storing("1")), ("../more/b.hlsl", &storing("2"))]);
    project.compile();
    let mut second = Build::new(project.path("more"));
    assert_eq!(errors(second.out_dir(project.path("out")).try_compile()), ["build-options"]);
    assert_eq!(second.name("more").try_compile().unwrap().spirv_files, [project.path("out/more/b.main.spv")]);
}

#[test]
fn permutations_that_give_one_module_store_it_once() {
    let project = Project::new(&[("a.hlsl", &storing("N"))]);
    let output = project.build().permute_flag("UNUSED").permute("N", [7001, 7002]).try_compile().unwrap();
    assert_eq!(names(&output.spirv_files), ["a.main.n_7001.spv", "a.main.n_7002.spv"]);
}

#[test]
fn an_error_names_its_permutation() {
    let project = Project::new(&[("a.hlsl", &storing("N"))]);
    let error = project.build().permute("N", ["1", "oops"]).try_compile().unwrap_err().to_string();
    assert!(error.contains("the permutation with N=oops"), "{error}");
}

#[test]
fn permutations_are_limited() {
    let project = Project::new(&[("a.hlsl", &storing("1"))]);
    assert_eq!(errors(project.build().permute("A", 0..100).permute("B", 0..100).try_compile()), ["permutations"]);
    assert_eq!(errors(project.build().permute("A", 0..0).try_compile()), ["permutations"]);
}

#[test]
fn a_helper_with_a_stray_stage_attribute_is_not_an_entry_point() {
    let helper = "[numthreads(1, 1, 1)] uint twice(uint x) { return 2 * x; }\n";
    let project = Project::new(&[("a.hlsl", &(helper.to_owned() + &storing("twice(1)")))]);
    assert_eq!(names(&project.compile().spirv_files), ["a.main.spv"]);
}

#[test]
fn the_passes_of_an_effect_give_its_entry_points_and_their_arguments() {
    let effect = "
        float4 Place(float4 p : POSITION) : SV_Position { return p; }
        uint4 Shade(uniform uint level) : SV_Target { return level; }
        float4 Unused() : SV_Target { return 0; }
        VertexShader placed = CompileShader(vs_4_0, Place());
        technique10 Low { pass P { SetVertexShader(placed); SetPixelShader(CompileShader(ps_4_0, Shade(1001))); } }
        technique High { pass P { VertexShader = compile vs_3_0 Place(); PixelShader = compile ps_3_0 Shade(1002); } }";
    let project = Project::new(&[("lit.fx", effect)]);
    let modules = ["lit.Place.spv", "lit.Shade_High_P.spv", "lit.Shade_Low_P.spv"];
    assert_eq!(names(&project.compile().spirv_files), modules);
    assert!(project.has_word(modules[1], 1002) && !project.has_word(modules[1], 1001));
    assert!(project.has_word(modules[2], 1001));
}

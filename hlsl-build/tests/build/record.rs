//! A build's record gives other tools what they need to compile each shader as the build does.

use std::fs;
use std::path::Path;

use hlsl_build::{RecordedShader, Target, With};

use crate::project::{Project, errors, storing};

fn words(shader: &RecordedShader, options: &hlsl_build::Options) -> Vec<u8> {
    let files = shader.files();
    let compilation = hlsl_core::compile(&shader.open(&files).unwrap(), &files, options, &shader.select());
    assert_eq!(compilation.modules.len(), 1, "{:?}", compilation.diagnostics);
    compilation.modules[0].words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

#[test]
fn a_recorded_shader_compiles_to_the_builds_module() {
    let project = Project::new(&[
        ("a.hlsl", &format!("#include <value.h>\n{}", storing("VALUE + BASE + OWN"))),
        ("../include/value.h", "#define VALUE 1"),
        ("../prelude.h", "#define BASE 20"),
    ]);
    let mut build = project.build();
    build.base_dir(project.path("")).include("include").force_include("prelude.h").with([With::Wgpu]);
    build.file("a.hlsl", |file| file.define("OWN", 7000)).try_compile().unwrap();
    assert!(project.has_word("a.main.spv", 7021));

    let record = build.record().unwrap();
    let [shader] = &record.shaders()[..] else { panic!("{record:?}") };
    assert_eq!(shader.path(), Some(project.path("shaders/a.hlsl")));
    assert_eq!(words(shader, &shader.options()), fs::read(project.path("out/shaders/a.main.spv")).unwrap());

    let header = record.shader(Path::new("include/value.h")).options();
    assert_eq!((header.target, header.defines), (Target::Wgpu, Vec::new()));
}

#[test]
fn skipped_permutations_are_neither_compiled_nor_recorded() {
    let source = format!("#if FOG && N == 4\n#error not both\n#endif\n{}", storing("N"));
    let project = Project::new(&[("a.hlsl", &source)]);
    let mut build = project.build();
    build.permute_flag("FOG").permute("N", [1, 4]);
    assert_eq!(errors(build.try_compile()), ["a.hlsl:2"]);

    build.skip_permutation([("FOG", "1"), ("N", "4")]).skip_permutation([("FOG", 0), ("N", 1)]).try_compile().unwrap();
    let permutations = build.record().unwrap().shaders()[0].permutations();
    let descriptions: Vec<_> = permutations.iter().map(|each| each.description.as_str()).collect();
    assert_eq!(descriptions, ["FOG undefined, N=4", "FOG=1, N=1"]);
}

#[test]
fn a_skip_that_matches_nothing_or_everything_is_an_error() {
    let project = Project::new(&[("a.hlsl", &storing("1"))]);
    for skip in [vec![("FGO", "1")], vec![("FOG", "true")], vec![]] {
        assert_eq!(errors(project.build().permute_flag("FOG").skip_permutation(skip).try_compile()), ["permutations"]);
    }
}

#[test]
fn a_missing_forced_include_is_an_error() {
    let project = Project::new(&[("a.hlsl", &storing("1"))]);
    let error = project.build().force_include("prelude.h").try_compile().unwrap_err();
    assert!(error.to_string().contains("cannot find `prelude.h`"), "{error}");
}

#[cfg(feature = "macro-calls")]
#[test]
fn macro_calls_are_read_from_rust_source() {
    let project = Project::new(&[("a.hlsl", &storing("N"))]);
    let rust = r#"
        // include_hlsl!("a.hlsl")
        mod a { hlsl_macros::include_hlsl!("a.hlsl", defines = { "N" = 7001 }, target = "vulkan1.3"); }
        fn main() { let words = vec![hlsl_words!("[numthreads(1, 1, 1)] void main() {}")]; }
        include_hlsl!("missing.hlsl");
    "#;
    let records = hlsl_build::Record::of_macro_calls(rust, &project.path(""), None);
    let shaders: Vec<_> = records.iter().flat_map(|record| record.shaders()).collect();
    let paths: Vec<_> = shaders.iter().map(RecordedShader::path).collect();
    assert_eq!(paths, [Some(project.path("shaders/a.hlsl")), None]);
    assert_eq!(shaders[0].options().target, Target::Vulkan1_3);
    for shader in &shaders {
        assert_eq!(words(shader, &shader.options())[..4], [3, 2, 0x23, 7]);
    }
}

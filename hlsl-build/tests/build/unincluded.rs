//! A file that nothing includes has the entry points that it includes, or else gets a warning.

use hlsl_build::{Output, WarningLevel};

use crate::project::{Project, errors, names, storing};

const STAGES: &str = "
float4 vs(float4 position : POSITION) : SV_Position { return position * SCALE; }
float4 ps() : SV_Target { return SCALE; }";
const WRAPPER: &str = "#define SCALE 2\n#include \"stages.hlsli\"";

fn warnings(output: &Output) -> Vec<String> {
    output.warnings.iter().map(|warning| format!("{}: {}", warning.code, warning.message)).collect()
}

#[test]
fn a_file_of_defines_has_the_entry_points_that_it_includes() {
    let project = Project::new(&[("lit.hlsl", WRAPPER), ("stages.hlsli", STAGES)]);
    for compiled in [1, 0] {
        let output = project.compile();
        assert_eq!(names(&output.spirv_files), ["lit.ps.spv", "lit.vs.spv"]);
        assert_eq!((output.compiled.len(), output.warnings), (compiled, Vec::new()));
    }
}

#[test]
fn a_file_that_is_included_stays_a_header() {
    let user = format!("#include \"lit.hlsl\"\n{}", storing("1"));
    let project = Project::new(&[("lit.hlsl", WRAPPER), ("stages.hlsli", STAGES), ("user.hlsl", &user)]);
    let output = project.compile();
    assert_eq!((names(&output.spirv_files), warnings(&output)), (vec!["user.main.spv"], Vec::new()));
}

#[test]
fn included_entry_points_leave_those_with_an_attribute_as_they_are() {
    let wrapper = format!("{WRAPPER}\n#include \"kernel.hlsli\"");
    let project = Project::new(&[("all.hlsl", &wrapper), ("stages.hlsli", ""), ("kernel.hlsli", &storing("1"))]);
    project.compile();
    let before = project.rust();
    project.write("stages.hlsli", STAGES);
    assert_eq!(names(&project.compile().spirv_files), ["all.main.spv", "all.ps.spv", "all.vs.spv"]);
    let after = project.rust();
    assert!(before.contains("pub use self::main::*;"));
    assert_eq!(before.lines().find(|line| !after.contains(line)), None);
}

#[test]
fn entry_points_that_do_not_compile_are_a_warning_at_their_error() {
    let project = Project::new(&[("lit.hlsl", "#include \"stages.hlsli\""), ("stages.hlsli", STAGES)]);
    let output = project.compile();
    let [warning] = &output.warnings[..] else { panic!("{:?}", output.warnings) };
    assert!(output.spirv_files.is_empty() && warning.code == "no-module");
    assert!(warning.to_string().contains("stages.hlsli:2:"), "{warning}");
}

#[test]
fn a_module_that_would_clash_is_a_warning() {
    let project = Project::new(&[("lit.hlsl", WRAPPER), ("stages.hlsli", STAGES), ("lit/a.hlsl", &storing("1"))]);
    let output = project.compile();
    assert_eq!(names(&output.spirv_files), ["a.main.spv"]);
    assert!(output.warnings[0].help[0].contains("rename it"), "{:?}", output.warnings);
}

#[test]
fn a_file_that_gives_nothing_is_a_warning_unless_it_has_a_purpose() {
    let project = Project::new(&[
        ("idle.hlsl", "float half_of(float x) { return x / 2; }"),
        ("header.hlsli", "float twice(float x) { return 2 * x; }"),
        ("tests.hlsl", "#ifdef __HLSL_TEST__\n#endif"),
    ]);
    let [warning] = &warnings(&project.compile())[..] else { panic!() };
    assert!(warning.starts_with("no-module: ") && warning.contains("idle.hlsl` gives no module"), "{warning}");

    let at_level = |level| project.build().warning("no-module", level).try_compile();
    assert!(at_level(WarningLevel::Allow).unwrap().warnings.is_empty());
    assert_eq!(errors(at_level(WarningLevel::Deny)), ["no-module"]);
    assert!(project.build().library("maths").try_compile().unwrap().warnings.is_empty());
}

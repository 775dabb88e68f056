//! Shaders whose options are in `compile_commands.json`.

use hlsl_core::Target;
use serde_json::json;

use crate::session::{Session, width, write};

const TWO_ENTRIES: &str = "#include <base.h>\n[numthreads(BASE + N, 1, 1)] void small() {}\n\
    [numthreads(BASE + 10 * N, 1, 1)] void large() {}";

#[test]
fn each_command_is_a_permutation() {
    let root = tempfile::tempdir().unwrap();
    let small = "dxc -spirv -T cs_6_0 -E small -I '../my include' -DN=1 ../a.hlsl";
    let large = ["dxc", "/Tcs_6_0", "-E", "large", "-I", "../my include", "-D", "N=2", "../a.hlsl"];
    let commands = json!([
        { "directory": root.path().join("build"), "file": "../a.hlsl", "command": small.replace('\'', "\"") },
        { "directory": "build", "file": "../a.hlsl", "arguments": large },
        { "directory": "build", "file": root.path().join("a.hlsl"), "arguments": large },
        { "directory": ".", "file": "main.cpp", "command": "c++ -std=c++20 -c main.cpp" },
        { "directory": ".", "file": "sky.frag", "command": "glslc --target-env=vulkan1.2 sky.frag" },
    ]);
    let unlisted = "#include <base.h>\n[numthreads(BASE + N, 1, 1)] void main() {}";
    write(root.path(), &[("a.hlsl", TWO_ENTRIES), ("b.hlsl", unlisted), ("my include/base.h", "#define BASE 100")]);
    write(root.path(), &[("compile_commands.json", &format!("\u{feff}{commands:#}").replace('\n', "\r\n"))]);

    let mut session = Session::open(root.path(), json!({}));
    assert_eq!(session.project.problems(), [""; 0]);
    assert_eq!(session.listed(), ["a.hlsl"]);
    assert_eq!(session.labels("a.hlsl"), ["small, N=1, vulkan1.0", "large, N=2, vulkan1.3"]);
    assert_eq!(session.width("a.hlsl"), Ok(101));
    assert_eq!(width(&session.project.unlisted(&root.path().join("b.hlsl"))), Ok(101));

    assert!(!session.project.choose(&root.path().join("a.hlsl"), "large"));
    assert!(session.project.choose(&root.path().join("a.hlsl"), "large, N=2, vulkan1.3"));
    session.save(
        "compile_commands.json",
        &commands.to_string().replace("\"main.cpp\"", "\"b.hlsl\"").replace("c++ ", "dxc "),
    );
    session.wait_until(|session| session.listed().len() == 2);
    assert_eq!(session.width("a.hlsl"), Ok(120));
}

#[test]
fn a_wrong_flag_is_reported_and_the_others_count() {
    let root = tempfile::tempdir().unwrap();
    let command = "dxc -T cs_6_0 -Fd a.pdb -fspv-target-env=vulkan1.2 -no-warnings a.hlsl";
    let commands = json!([{ "directory": root.path(), "file": "a.hlsl", "command": command }]);
    let truncates = "[numthreads(1, 1, 1)] void main() { float2 v = float3(1, 2, 3); }";
    write(root.path(), &[("out/list.json", &commands.to_string()), ("a.hlsl", truncates)]);

    let project = Session::open(root.path(), json!({ "compileCommands": "out/list.json" })).project;
    assert!(matches!(project.problems(), [problem] if problem.contains("`-Fd`")), "{:?}", project.problems());
    let shader = project.shader(&root.path().join("a.hlsl")).unwrap();
    assert_eq!(shader.options.target, Target::Vulkan1_2);
    let source = hlsl_core::SourceFile::new("a.hlsl", truncates);
    assert_eq!(hlsl_core::check(&source, &hlsl_core::NoIncludes, &shader.options, &shader.select), []);
}

#[test]
fn a_broken_list_is_reported_and_leaves_the_defaults() {
    let root = tempfile::tempdir().unwrap();
    write(root.path(), &[("compile_commands.json", "[\n{"), ("a.hlsl", "[numthreads(5, 1, 1)] void main() {}")]);
    let mut session = Session::open(root.path(), json!({}));
    assert!(session.project.problems()[0].contains("line 2"), "{:?}", session.project.problems());
    session.wait_for_width("a.hlsl", 5);

    let session = Session::open(root.path(), json!({ "compileCommands": "missing.json" }));
    assert!(session.project.problems()[0].contains("missing.json"));
}

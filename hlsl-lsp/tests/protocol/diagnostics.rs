//! Diagnostics follow the editor's text, in the file that has changed and in those that it breaks.

use serde_json::json;

use crate::editor::{Editor, each, range};

const SHADER: &str = "#include \"lib.hlsli\"\nfloat4 main() : SV_Target { return shade(); }\n";
const HEADER: &str = "float4 shade() { return 1; }\n";

#[test]
fn a_slip_shows_with_its_fix_and_goes_when_it_is_mended() {
    let mut editor = Editor::new(&[("a.hlsl", "static float colour;\r\n/* 😀é */ static float x = colour;\r\n")]);
    editor.shows("a.hlsl", &[]);
    editor.edit("a.hlsl", 1, 27..33, "color");
    assert_eq!(editor.shows("a.hlsl", &["unknown-name"])[0]["range"], range(1, 27..32));

    let fix = editor.ask("codeAction", "a.hlsl", 1, 29)[0]["edit"]["changes"][editor.uri("a.hlsl")].clone();
    assert_eq!(fix, json!([{ "range": range(1, 27..32), "newText": "colour" }]));
    editor.edit("a.hlsl", 1, 27..32, "colour");
    editor.shows("a.hlsl", &[]);
}

#[test]
fn each_kind_of_suggestion_is_a_fix() {
    let text = "#include \"lbi.hlsli\"\n#defnie A\nstatic vec3 v;\n#define M lrep\nstatic float m = M(0, 1, 0)\nstatic int i = mod(1, 2);\nstatic mat4x3 n;";
    let mut editor = Editor::new(&[("a.hlsl", text), ("lib.hlsli", "")]);
    let actions = editor.ask("codeAction", "a.hlsl", 0, 0);
    assert_eq!(
        each(&actions, "/title"),
        ["Change to `define`", "Change to `float3`", "Change to `float4x3`", "Change to `lib.hlsli`", "Insert `;`"]
    );
}

#[test]
fn an_unsaved_header_breaks_a_shader_that_is_not_open_until_it_is_closed() {
    let mut editor = Editor::new(&[("lib.hlsli", HEADER), ("a.hlsl", SHADER)]);
    editor.edit("lib.hlsli", 0, 7..12, "paint");
    assert_eq!(editor.shows("a.hlsl", &["unknown-name"])[0]["range"], range(1, 35..40));
    editor.notify("textDocument/didClose", json!({ "textDocument": { "uri": editor.uri("lib.hlsli") } }));
    editor.shows("a.hlsl", &[]);
}

#[test]
fn a_header_is_checked_in_a_shader_and_its_error_shows_at_the_include() {
    let shader = format!("static float4 tint;\n{SHADER}");
    let mut editor = Editor::new(&[("lib.hlsli", "float4 shade() { return tint; }"), ("a.hlsl", &shader)]);
    editor.shows("lib.hlsli", &[]);
    editor.open("a.hlsl", SHADER);
    editor.shows("lib.hlsli", &["unknown-name"]);
    assert_eq!(editor.shows("a.hlsl", &["unknown-name"])[0]["range"], range(0, 9..20));
}

#[test]
fn a_header_that_changes_on_disk_is_read_again() {
    let mut editor = Editor::new(&[("a.hlsl", SHADER)]);
    editor.shows("a.hlsl", &["include", "unknown-name"]);
    std::fs::write(editor.folder.path().join("lib.hlsli"), HEADER).unwrap();
    editor.notify(
        "workspace/didChangeWatchedFiles",
        json!({ "changes": [{ "uri": editor.uri("lib.hlsli"), "type": 1 }] }),
    );
    editor.shows("a.hlsl", &[]);
}

#[test]
fn lints_and_the_targets_refusals_follow_the_chosen_permutation() {
    let shader = "RWStructuredBuffer<float> b; [numthreads(1, 1, 1)] void main() {
        #if BAD\nb[0] = noise(b[1]);\n#else\nfloat unset; b[0] = unset;\n#endif\n}";
    let command = |define| json!({ "directory": ".", "file": "a.hlsl", "arguments": ["dxc", "-spirv", "-T", "cs_6_0", define, "a.hlsl"] });
    let commands = json!([command("-DBAD=0"), command("-DBAD=1")]).to_string();
    let mut editor = Editor::new(&[("a.hlsl", shader), ("compile_commands.json", &commands)]);
    editor.shows("a.hlsl", &["uninitialized"]);
    let choice = editor.ask("codeAction", "a.hlsl", 0, 0)[0]["command"].clone();
    editor.request("workspace/executeCommand", choice.clone()).unwrap();
    editor.shows("a.hlsl", &["unsupported"]);
    let listed = editor.request(
        "workspace/executeCommand",
        json!({ "command": "hlsl.permutations", "arguments": [editor.uri("a.hlsl")] }),
    );
    assert_eq!(listed.unwrap()["chosen"], choice["arguments"][1]);
}

#[test]
fn tests_are_checked_and_searched() {
    let text = "int one() { return 1; }\n#ifdef __HLSL_TEST__\n[test] void t() { assert(one() == two); }\n#endif";
    let mut editor = Editor::new(&[("a.hlsl", text)]);
    assert_eq!(editor.shows("a.hlsl", &["unknown-name"])[0]["range"], range(2, 34..37));
    assert_eq!(editor.ask("definition", "a.hlsl", 2, 26), json!([editor.location("a.hlsl", 0, 4..7)]));
}

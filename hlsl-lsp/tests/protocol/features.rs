//! Each request, in the protocol's own form.

use serde_json::json;

use crate::editor::{Editor, each, range};

const SHADER: &str = "#include \"lib/light.hlsli\"\nfloat4 main() : SV_Target { return shade(1) * size.x; }\n";
const HEADER: &str = "cbuffer Light : register(b2) { float3 direction; float2 size; };\n// See [a](b) <i>.\nfloat4 shade(float gain) { return gain; }\n";

fn editor() -> Editor {
    Editor::new(&[("a.hlsl", SHADER), ("b.hlsl", SHADER), ("lib/light.hlsli", HEADER)])
}

#[test]
fn names_lead_across_files() {
    let mut editor = editor();
    let declaration = editor.location("lib/light.hlsli", 2, 7..12);
    assert_eq!(editor.ask("definition", "a.hlsl", 1, 37), json!([declaration]));
    assert_eq!(editor.ask("definition", "a.hlsl", 0, 12), json!([editor.location("lib/light.hlsli", 0, 0..0)]));
    let uses = ["a.hlsl", "b.hlsl"].map(|name| editor.location(name, 1, 35..40));
    assert_eq!(editor.ask("references", "a.hlsl", 1, 37), json!([uses[0], uses[1], declaration]));
    assert_eq!(each(&editor.ask("references", "a.hlsl", 0, 12), "/uri"), [editor.uri("a.hlsl"), editor.uri("b.hlsl")]);
    assert_eq!(
        editor.ask("documentHighlight", "lib/light.hlsli", 2, 20),
        json!([{ "range": range(2, 19..23) }, { "range": range(2, 34..38) }])
    );

    editor.edit("a.hlsl", 1, 35..43, "1");
    assert_eq!(editor.ask("references", "lib/light.hlsli", 2, 8), json!([uses[1], declaration]));
}

#[test]
fn a_rename_edits_every_file_or_says_why_not() {
    let mut editor = editor();
    assert_eq!(editor.ask("prepareRename", "a.hlsl", 1, 37), range(1, 35..40));
    let changes = editor.ask("rename", "a.hlsl", 1, 37)["changes"].clone();
    assert_eq!(changes.as_object().unwrap().len(), 3);
    assert_eq!(changes[editor.uri("b.hlsl")], json!([{ "range": range(1, 35..40), "newText": "renamed" }]));

    editor.open("b.hlsl", &format!("static int renamed;\n{SHADER}"));
    let refusal = editor.try_ask("rename", "a.hlsl", 1, 37).unwrap_err();
    assert!(refusal["message"].as_str().unwrap().contains("b.hlsl`: `renamed` is defined twice"), "{refusal}");
    assert!(editor.try_ask("prepareRename", "a.hlsl", 1, 2).is_err());
}

#[test]
fn renaming_an_include_renames_its_file() {
    let mut editor = editor();
    assert_eq!(editor.ask("prepareRename", "a.hlsl", 0, 12), range(0, 14..25));
    let changes = editor.ask("rename", "a.hlsl", 0, 12)["documentChanges"].clone();
    assert_eq!(changes[1]["textDocument"], json!({ "uri": editor.uri("b.hlsl"), "version": null }));
    assert_eq!(changes[1]["edits"], json!([{ "range": range(0, 14..25), "newText": "renamed" }]));
    let [old, new] = ["lib/light.hlsli", "lib/renamed"].map(|name| editor.uri(name));
    assert_eq!(changes[2], json!({ "kind": "rename", "oldUri": old, "newUri": new }));

    std::fs::write(editor.folder.path().join("lib/renamed"), "").unwrap();
    assert!(editor.try_ask("rename", "a.hlsl", 0, 12).unwrap_err()["message"].as_str().unwrap().ends_with("exists"));
}

#[test]
fn a_rename_reaches_the_files_that_the_build_does_not() {
    let commands =
        json!([{ "directory": ".", "file": "a.hlsl", "command": "dxc -spirv -T ps_6_0 a.hlsl" }]).to_string();
    let unused = "#include \"light.hlsli\"\nfloat4 twice() { return shade(2); }";
    let foreign = "#include \"../lib/light.hlsli\"\nvoid shade();";
    let mut editor = Editor::new(&[
        ("a.hlsl", SHADER),
        ("b.hlsl", SHADER),
        ("lib/light.hlsli", HEADER),
        ("lib/unused.hlsli", unused),
        ("cpp/engine.h", foreign),
        ("compile_commands.json", &commands),
    ]);
    let changes = editor.ask("rename", "a.hlsl", 1, 37)["changes"].clone();
    let edited: Vec<_> = changes.as_object().unwrap().keys().cloned().collect();
    assert_eq!(edited, ["a.hlsl", "b.hlsl", "lib/light.hlsli", "lib/unused.hlsli"].map(|name| editor.uri(name)));
    assert_eq!(editor.ask("rename", "a.hlsl", 0, 12)["documentChanges"].as_array().unwrap().len(), 4);
}

#[test]
fn a_downloaded_crate_is_not_edited() {
    let mut editor = Editor::new(&[("a.hlsl", SHADER), ("lib/light.hlsli", HEADER), ("lib/.cargo-ok", "")]);
    for (method, line, column) in [("rename", 1, 37), ("prepareRename", 1, 37), ("rename", 0, 12)] {
        let refusal = editor.try_ask(method, "a.hlsl", line, column).unwrap_err();
        assert!(refusal["message"].as_str().unwrap().ends_with("Cargo has downloaded"), "{refusal}");
    }
}

#[test]
fn the_entry_point_that_the_build_names_keeps_its_name() {
    let commands =
        json!([{ "directory": ".", "file": "a.hlsl", "command": "dxc -spirv -T ps_6_0 -E paint a.hlsl" }]).to_string();
    let mut editor =
        Editor::new(&[("a.hlsl", "float4 paint() : SV_Target { return 1; }"), ("compile_commands.json", &commands)]);
    let refusal = editor.try_ask("rename", "a.hlsl", 0, 8).unwrap_err();
    assert!(refusal["message"].as_str().unwrap().contains("no entry point called `paint`"), "{refusal}");
}

#[test]
fn positions_are_right_in_files_that_are_not_utf8() {
    let mut editor = Editor::new(&[("a.hlsl", "#include \"wide.h\"\n#include \"latin.h\"\nstatic int x = a + b;")]);
    let wide: Vec<u8> = "\u{feff}\r\n/* 😀 */ static int a;".encode_utf16().flat_map(u16::to_le_bytes).collect();
    std::fs::write(editor.folder.path().join("wide.h"), wide).unwrap();
    std::fs::write(editor.folder.path().join("latin.h"), b"/* \xe9 \xfc */ static int b;").unwrap();
    assert_eq!(editor.ask("definition", "a.hlsl", 2, 15), json!([editor.location("wide.h", 1, 20..21)]));
    assert_eq!(editor.ask("definition", "a.hlsl", 2, 19), json!([editor.location("latin.h", 0, 21..22)]));
    assert!(editor.try_ask("rename", "a.hlsl", 2, 19).unwrap_err()["message"].as_str().unwrap().contains("not UTF-8"));
}

#[test]
fn hover_has_layouts_and_keeps_comments_as_text() {
    let mut editor = editor();
    let expected =
        "```hlsl\nfloat2 size\n```\n\nIn a constant buffer: offset 16, size 8, padding 8\n\n`Light`: set 0, binding 2";
    assert_eq!(editor.ask("hover", "a.hlsl", 1, 47)["contents"]["value"], expected);
    let expected = "```hlsl\nfloat4 shade(float gain)\n```\n\nSee \\[a\\](b) \\<i\\>.";
    assert_eq!(editor.ask("hover", "a.hlsl", 1, 37)["contents"]["value"], expected);
}

#[test]
fn completion_and_signatures_work_in_a_half_written_line() {
    let mut editor = editor();
    assert_eq!(each(&editor.ask("completion", "a.hlsl", 0, 14)["items"], "/label"), ["light.hlsli"]);
    editor.edit("a.hlsl", 1, 41..99, "size.");
    assert_eq!(each(&editor.ask("completion", "a.hlsl", 1, 46)["items"], "/label"), ["x", "y", "xy", "r", "g", "rg"]);
    let help = editor.ask("signatureHelp", "a.hlsl", 1, 46);
    assert_eq!(help["signatures"][0]["label"], "float4 shade(float gain)");
    assert_eq!(help["signatures"][0]["parameters"][0]["label"], json!([13, 23]));
}

#[test]
fn symbols_and_hints() {
    let mut editor = editor();
    let outline = editor.ask("documentSymbol", "lib/light.hlsli", 0, 0);
    assert_eq!(each(&outline, "/name"), ["Light", "shade"]);
    assert_eq!(each(&outline[0]["children"], "/name"), ["direction", "size"]);
    assert_eq!(
        each(&editor.request("workspace/symbol", json!({ "query": "SE" })).unwrap(), "/name"),
        ["size", "shade"]
    );
    let hints = editor.ask("inlayHint", "lib/light.hlsli", 0, 0);
    assert_eq!(each(&hints, "/label"), ["set 0, binding 2", "offset 0, padding 4", "offset 16, padding 8"]);
}

#[test]
fn semantic_tokens_dim_inactive_lines() {
    let mut editor = Editor::new(&[("a.hlsl", "static const int n = 1;\r\n#if 0\r\nn é;\r\n\r\nb\r\n#endif\r\n")]);
    let builtin_type = [0, 13, 3, 7, 4];
    let constant_global = [0, 4, 1, 12, 11];
    let expected = [builtin_type, constant_global, [2, 0, 4, 0, 0], [2, 0, 1, 0, 0]].concat();
    assert_eq!(editor.ask("semanticTokens/full", "a.hlsl", 0, 0)["data"], json!(expected));
    assert_eq!(editor.ask("semanticTokens/range", "a.hlsl", 3, 0)["data"], json!([4, 0, 1, 0, 0]));
}

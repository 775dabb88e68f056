//! What a compilation of one file writes.

use crate::Project;

const SHADER: &str = "\
cbuffer Tint : register(b2) { float4 unused; float4 tint; };
float4 main(float2 uv : TEXCOORD0) : SV_Target { return tint * uv.x; }
float4 other(float4 position : POSITION) : SV_Position { return position; }
";

fn project() -> Project {
    Project::new(&[("a.hlsl", SHADER)])
}

#[test]
fn the_target_sets_the_version_of_the_module() {
    let project = project();
    project.hlslc("-spirv -T ps_6_0 -Fo a.spv a.hlsl");
    assert_eq!(project.read("a.spv")[..8], [3, 2, 0x23, 7, 0, 0, 1, 0]);
    project.hlslc("-T ps_6_0 -fspv-target-env=vulkan1.2 -Fo a.spv a.hlsl");
    assert_eq!(project.read("a.spv")[4..8], [0, 5, 1, 0]);
}

#[cfg(feature = "disassemble")]
#[test]
fn the_disassembly_is_the_default_output() {
    let project = project();
    let text = project.hlslc("-T vs_6_0 -E other -fspv-entrypoint-name=renamed a.hlsl");
    assert!(text.lines().any(|line| line.starts_with("OpEntryPoint Vertex") && line.contains("\"renamed\"")), "{text}");
    assert_eq!(project.hlslc("-T vs_6_0 -E other -fspv-entrypoint-name=renamed -Fc a.txt a.hlsl"), "");
    assert_eq!(project.text("a.txt"), text);
}

#[test]
fn a_c_header_holds_the_bytes_of_the_module() {
    let project = project();
    project.hlslc("-T ps_6_0 -Fo a.spv -Fh a.h -Vn sky a.hlsl");
    let header = project.text("a.h");
    let (_, bytes) = header.split_once("const unsigned char sky[] = {").unwrap();
    let bytes: Vec<_> = bytes.split("0x").skip(1).map(|hex| u8::from_str_radix(&hex[..2], 16).unwrap()).collect();
    assert_eq!(bytes, project.read("a.spv"));
}

#[cfg(feature = "json")]
#[test]
fn reflection_is_written_as_json() {
    let json = project().hlslc("-T ps_6_0 -fvk-b-shift 10 0 --reflect - a.hlsl");
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!(json["entry_points"][0]["inputs"][0]["semantic"], "TEXCOORD");
    assert_eq!(json["resources"][0]["slot"]["binding"], 12);
    assert_eq!(json["resources"][0]["kind"]["UniformBuffer"]["ty"]["members"][1]["offset"], 16);
}

/// Version 0.1.0 wrote the file, for `stored/reflection.hlsl`.
#[cfg(feature = "json")]
#[test]
fn stored_reflection_opens_whole() {
    fn assert_contains(whole: &serde_json::Value, part: &serde_json::Value) {
        match part {
            serde_json::Value::Object(fields) => {
                for (name, part) in fields {
                    assert_contains(&whole[name], part);
                }
            }
            serde_json::Value::Array(parts) => {
                for (at, part) in parts.iter().enumerate() {
                    assert_contains(&whole[at], part);
                }
            }
            _ => assert_eq!(whole, part),
        }
    }
    let stored = include_str!("stored/reflection-1.json");
    let reflection: hlsl_core::reflect::Reflection = serde_json::from_str(stored).unwrap();
    assert_contains(&serde_json::to_value(reflection).unwrap(), &serde_json::from_str(stored).unwrap());
}

#[test]
fn the_dump_takes_glslangs_options() {
    let project = project();
    let live = project.hlslc("-T ps_6_0 --dump-reflection a.hlsl");
    assert!(live.starts_with("Uniform reflection:\ntint: offset 16, type 8b52, size 1,"), "{live}");
    assert!(project.hlslc("-T ps_6_0 --dump-reflection --reflect-all-block-variables a.hlsl").contains("\nunused: "));
}

#[test]
fn preprocessed_text_compiles_to_the_same_module() {
    let project = project();
    project.hlslc("-T ps_6_0 -Fo direct.spv a.hlsl");
    project.hlslc("-T ps_6_0 -P -Fi a.i a.hlsl");
    project.hlslc("-T ps_6_0 -Fo indirect.spv a.i");
    assert_eq!(project.read("direct.spv"), project.read("indirect.spv"));
}

#[test]
fn an_error_leaves_no_output() {
    let project = project();
    assert!(project.refusal("-T ps_6_0 -E absent -Fo a.spv -MD a.hlsl").contains("absent"));
    assert!(!project.path("a.spv").exists() && !project.path("a.d").exists());
}

#[cfg(feature = "disassemble")]
#[test]
fn every_instruction_has_a_line_in_the_disassembly() {
    let shader = "
        [[vk::constant_id(0)]] const uint width = 8;
        [[vk::ext_instruction(126)]] int negate_both(int x, int y);
        RWStructuredBuffer<int64_t> cells;
        [numthreads(width, 1, 1)] void main() {
            // A case that falls through keeps the `OpSwitch`.
            switch (cells[0]) { case 0x100000000: cells[2] = negate_both(1, 2); default: cells[1] = -5; }
        }";
    let text = Project::new(&[("a.hlsl", shader)]).hlslc("-T cs_6_0 -fspv-target-env=vulkan1.3 a.hlsl");
    for expected in ["LocalSizeId", "\n!0x0005007e !", " 4294967296 %", "  -5\n", "OpFunctionEnd"] {
        assert!(text.contains(expected), "no `{expected}` in {text}");
    }
}

#[test]
fn messages_go_to_the_file_that_is_named() {
    let project = Project::new(&[("a.hlsl", "#warning mind\nfloat4 main() : SV_Target { return VALUE; }")]);
    let warned = project.run(crate::HLSLC, "-T ps_6_0 -DVALUE=1 -Fo a.spv -Fe log a.hlsl");
    assert_eq!((warned.status, &*warned.stderr), (Some(0), ""));
    assert!(project.text("log").contains("mind"));

    assert_eq!(project.refusal("-T ps_6_0 -Fe log a.hlsl"), "");
    assert!(project.text("log").contains("`VALUE`"));
    project.hlslc("-T ps_6_0 -DVALUE=1 -w -Fe log a.hlsl");
    assert_eq!(project.text("log"), "");

    let refusal = project.refusal("-T ps_6_0 -Fe a.hlsl a.hlsl");
    assert!(refusal.contains("`VALUE`") && refusal.contains("would overwrite the source"), "{refusal}");
}

//! Stages that run together are matched by semantic, and their bindings are checked.

use std::fs;

use hlsl_build::{Target, WarningLevel, With};

use crate::project::{Project, errors};

const VERTEX: &str = "void vs(out float4 p : SV_Position, out float2 uv : UV, out float3 normal : NORMAL) { p = 0; uv \
    = 0; normal = 0; }\n";
const PIXEL: &str = "float4 ps(float3 normal : NORMAL) : SV_Target { return normal.xyzz; }\n";

/// The operands of a module's `Location` decorations, sorted.
fn locations(project: &Project, module: &str) -> Vec<u32> {
    const DECORATE: u32 = 4 << 16 | 71;
    const LOCATION: u32 = 30;
    let bytes = fs::read(project.path("out/shaders").join(module)).unwrap();
    let words: Vec<_> = bytes.as_chunks().0.iter().map(|word| u32::from_le_bytes(*word)).collect();
    let mut found: Vec<_> =
        words.windows(4).filter(|each| each[0] == DECORATE && each[2] == LOCATION).map(|each| each[3]).collect();
    found.sort();
    found
}

#[test]
fn the_stages_of_a_file_are_matched_by_semantic() {
    let project = Project::new(&[("a.hlsl", &format!("{VERTEX}{PIXEL}"))]);
    project.compile();
    assert_eq!(locations(&project, "a.ps.spv"), [0, 1]);
    project.build().separate_stages(true).try_compile().unwrap();
    assert_eq!(locations(&project, "a.ps.spv"), [0, 0]);
}

#[test]
fn two_shaders_of_one_stage_are_not_a_program() {
    let project = Project::new(&[("a.hlsl", &format!("{VERTEX}{PIXEL}{}", PIXEL.replace("ps(", "other(")))]);
    project.compile();
    assert_eq!(locations(&project, "a.ps.spv"), [0, 0]);
}

#[test]
fn a_named_program_spans_files() {
    let project =
        Project::new(&[("a.hlsl", VERTEX), ("b.hlsl", &format!("{PIXEL}{}", PIXEL.replace("ps(", "other(")))]);
    project.build().program("lit", ["b.hlsl:ps", "a.hlsl"]).try_compile().unwrap();
    assert_eq!(locations(&project, "lit.pixel.spv"), [0, 1]);
    assert_eq!(errors(project.build().program("lit", ["a.hlsl", "b.hlsl"]).try_compile()), ["program"]);
    assert_eq!(errors(project.build().program("lit", ["b.hlsl:ps", "b.hlsl:other"]).try_compile()), ["b.hlsl:2"]);
    assert_eq!(errors(project.build().program("lit", ["a.hlsl", "c.hlsl"]).try_compile()), ["io"]);
}

#[test]
fn an_input_that_no_output_feeds_is_an_error() {
    let project = Project::new(&[("a.hlsl", &format!("{VERTEX}{}", PIXEL.replace("NORMAL", "TANGENT")))]);
    assert_eq!(errors(project.build().try_compile()), ["a.hlsl:2"]);
}

#[test]
fn two_descriptor_types_on_one_binding_are_an_error_until_registers_are_shifted() {
    let source = "cbuffer Tint : register(b0) { float4 tint; }\nTexture2D image : register(t0);\n\
        float4 vs() : SV_Position { return tint; }\nfloat4 ps() : SV_Target { return image[uint2(0, 0)]; }";
    let project = Project::new(&[("a.hlsl", source)]);
    let error = project.build().try_compile().unwrap_err();
    let [collision] = error.diagnostics() else { panic!("{error}") };
    assert_eq!((collision.location.as_ref().unwrap().line, collision.labels[0].location.line), (2, 1));
    assert!(error.to_string().contains("`shift_registers`"));

    project.build().shift_registers(true).try_compile().unwrap();
    assert!(project.rust().contains("pub const BINDING: u32 = 300;"));
}

#[test]
fn a_register_past_the_room_of_its_class_needs_a_larger_shift() {
    let text = "RWTexture2D<float> to : register(u0); Texture2D from : register(t0); SamplerState s : register(s100);
        [numthreads(1, 1, 1)] void main() { to[uint2(0, 0)] = from.SampleLevel(s, 0, 0).x; }";
    let project = Project::new(&[("a.hlsl", text)]);
    let mut build = project.build();
    let error = build.shift_registers(true).try_compile().unwrap_err().to_string();
    assert!(error.contains("binding 200") && error.contains("larger offsets with `shift`"), "{error}");
    assert_eq!(build.shift(hlsl_build::RegisterClass::S, None, 1000).try_compile().unwrap().spirv_files.len(), 1);
}

#[test]
fn unused_resources_aliases_and_a_texture_with_its_sampler_do_not_collide() {
    let source = "cbuffer Unused : register(b0) { float4 unused; }
        Texture2D image : register(t0);
        SamplerState linear_clamp : register(s0);
        Texture2D flat_maps[2] : register(t1);
        TextureCube cubes[4] : register(t1);
        float4 main() : SV_Target {
            return image.Sample(linear_clamp, 0) + flat_maps[1].Sample(linear_clamp, 0) + \
        cubes[3].Sample(linear_clamp, 1);
        }";
    let project = Project::new(&[("a.hlsl", source)]);
    project.build().with([With::Ash]).try_compile().unwrap();
    assert!(project.rust().contains("COMBINED_IMAGE_SAMPLER") && project.rust().contains("descriptor_count: 4,"));
}

#[test]
fn stages_that_read_one_constant_buffer_differently_are_an_error() {
    let pixel =
        |members| format!("\ncbuffer B : register(b0) {{ {members} }}\nfloat4 main() : SV_Target {{ return x[0].x; }}");
    let project = Project::new(&[
        ("a.vert", "cbuffer A : register(b0) { float4x4 m; }\nfloat4 main() : SV_Position { return m[0]; }"),
        ("a.frag", &pixel("float4 x;")),
    ]);
    assert_eq!(errors(project.build().program("p", ["a.vert", "a.frag"]).try_compile()), ["a.frag:2"]);
    project.write("a.frag", pixel("float4x4 x; float4 more;"));
    project.build().program("p", ["a.vert", "a.frag"]).try_compile().unwrap();
}

#[test]
fn stages_that_give_one_constant_id_two_types_are_an_error() {
    let project = Project::new(&[
        ("a.vert", "[[vk::constant_id(3)]] const float scale = 1;\nfloat4 main() : SV_Position { return scale; }"),
        ("a.frag", "[[vk::constant_id(3)]] const int count = 1;\nfloat4 main() : SV_Target { return count; }"),
    ]);
    assert_eq!(errors(project.build().program("p", ["a.vert", "a.frag"]).try_compile()), ["a.frag:2"]);
}

#[test]
fn what_wgpu_cannot_bind_is_an_error_at_its_declaration() {
    for (declaration, value) in [
        ("Buffer<float4> data;", "data[0]"),
        ("Texture2D maps[];", "maps[1][uint2(0, 0)]"),
        ("Texture2D map : register(t0); SamplerState nearest : register(s0);", "map.Sample(nearest, 0)"),
    ] {
        let project =
            Project::new(&[("a.hlsl", &format!("{declaration}\nfloat4 main() : SV_Target {{ return {value}; }}"))]);
        let mut build = project.build();
        assert_eq!(errors(build.target(Target::Vulkan1_1).with([With::Wgpu]).try_compile()), ["a.hlsl:1"]);
    }
}

#[test]
fn stages_that_no_wgpu_layout_serves_are_an_error() {
    for (declarations, in_vertex, in_pixel) in [
        ("Texture2D<float> t; SamplerComparisonState s;", "t[uint2(0, 0)]", "t.SampleCmp(s, 0, 1)"),
        ("RWTexture2D<float> t;", "t[uint2(0, 0)]", "t[uint2(0, 0)] += 1"),
        ("Texture2D a : register(t0); Texture3D b : register(t0);", "a[uint2(0, 0)]", "b[uint3(0, 0, 0)]"),
        (
            "Texture2D a : register(t0); SamplerState s : register(s0); Texture2D b : register(t1);",
            "a[uint2(0, 0)]",
            "b.Sample(s, 0)",
        ),
        ("StructuredBuffer<float> a : register(t0); RWStructuredBuffer<float> b : register(u0);", "a[0]", "b[0]"),
    ] {
        let stages = format!(
            "{declarations}\nfloat4 vs() : SV_Position {{ return {in_vertex}; }}\nfloat4 ps() : SV_Target {{ return {in_pixel}; }}"
        );
        let project = Project::new(&[("a.hlsl", &stages)]);
        project.compile();
        assert_eq!(errors(project.build().with([With::Wgpu]).try_compile()), ["a.hlsl:1"], "{stages}");
    }
}

#[test]
fn code_for_wgpu_makes_it_the_target_unless_another_is_chosen() {
    let project = Project::new(&[(
        "a.hlsl",
        "float4 main() : SV_Target { return 1; }\nRWTexture2D<uint> t;\n[numthreads(1, 1, 1)] void add() { InterlockedAdd(t[uint2(0, 0)], 1); }",
    )]);
    let mut build = project.build();
    assert_eq!(errors(build.with([With::Wgpu]).try_compile()), ["a.hlsl:3"]);
    assert_eq!(build.target(Target::Vulkan1_1).try_compile().unwrap().spirv_files.len(), 2);
}

#[test]
fn code_for_bevy_has_wgsl_uniforms_and_pipelines_but_asks_for_no_device() {
    let shader = "cbuffer Fill { float value; }; RWStructuredBuffer<float> values;
        [numthreads(1, 1, 1)] void main() { values[0] = value; }";
    let project = Project::new(&[("a.hlsl", shader)]);
    project.build().with([With::Bevy]).try_compile().unwrap();
    let rust = project.rust();
    for item in ["ShaderSource::Wgsl", "impl ::encase::ShaderType for Fill", "fn create_pipeline("] {
        assert!(rust.contains(item), "{item}");
    }
    assert!(!rust.contains("wgpu_limits"));
}

#[test]
fn text_for_bevy_lacks_the_directives_that_its_naga_refuses() {
    let shader = "Texture2D maps[4]; RWStructuredBuffer<double> values;
        [numthreads(1, 1, 1)] void main() { values[0] += maps[1][uint2(0, 0)].x; }";
    let project = Project::new(&[("a.hlsl", shader)]);
    for (with, directives) in [(With::Wgpu, 2), (With::Bevy, 0)] {
        let mut build = project.build();
        build.target(Target::Wgsl).warning("wgsl-back-end", WarningLevel::Allow).with([with]).try_compile().unwrap();
        let (_, text) = project.outputs().into_iter().find(|(path, _)| path.ends_with("a.main.wgsl")).unwrap();
        assert_eq!(String::from_utf8(text).unwrap().matches("enable ").count(), directives);
    }
}

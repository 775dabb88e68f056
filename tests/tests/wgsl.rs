//! The text of the WGSL targets, and what they refuse. The shader tests check the values that the text computes.

use hlsl_core::{Compilation, Diagnostic, Entry, NoIncludes, Options, Select, SourceFile, Target, WarningLevel};
use hlsl_tests::{BackEnds, through_naga};

fn compile_with(text: &str, options: &Options) -> Compilation {
    let select = Select::Discover { fallback_stage: None };
    hlsl_core::compile(&SourceFile::new("test.hlsl", text), &NoIncludes, options, &select)
}

fn options_for(target: Target) -> Options {
    let mut options = Options::default();
    options.target = target;
    options
}

/// The text of the one module, which naga takes for every back end.
#[track_caller]
fn wgsl(text: &str, target: Target) -> String {
    let compilation = compile_with(text, &options_for(target));
    let [module] = &compilation.modules[..] else { panic!("{:#?}", compilation.diagnostics) };
    assert!(module.words.is_empty());
    let wgsl = module.wgsl.clone().unwrap();
    if !wgsl.contains("enable subgroups;") {
        through_naga(module, &[], BackEnds::All).unwrap();
    }
    wgsl
}

#[track_caller]
fn only_error(text: &str, target: Target) -> Diagnostic {
    let mut errors = compile_with(text, &options_for(target)).diagnostics;
    errors.retain(Diagnostic::is_error);
    assert_eq!(errors.len(), 1, "{text}\n{errors:#?}");
    errors.remove(0)
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is not in:\n{text}");
    }
}

/// A compute shader whose body starts on line 4.
fn compute(body: &str) -> String {
    format!(
        "RWStructuredBuffer<uint> data; StructuredBuffer<uint> counts; cbuffer Sizes {{ uint size; }};
        groupshared uint common; static uint table[9];
        [numthreads(64, 1, 1)] void main(uint index : SV_GroupIndex, uint group : SV_GroupID) {{\n{body}\n}}"
    )
}

#[test]
fn resources_and_members_keep_their_names_and_offsets() {
    let text = "struct Light { float3 colour; float4x4 shadow; };
        cbuffer Frame : register(b2, space1) { float exposure; Light sun; float weights[3]; };
        float4 main(float4 position : POSITION) : SV_Target {
            return mul(sun.shadow, position) * exposure * weights[int(position.x)];
        }";
    let expected = [
        "@group(1) @binding(2) var<uniform> Frame:",
        "shadow: mat4x4f,",
        "weights: array<vec4f, 3>,",
        "@location(0) position: vec4f,",
        "transpose(Frame.sun.shadow)",
    ];
    assert_has(&wgsl(text, Target::WebGpu), &expected);
}

#[test]
fn variables_keep_their_names() {
    let text = compute(
        "uint total = 0; for (uint i = 0; i < size; i++) { uint count = counts[i]; total += count; } data[index] = total;",
    );
    assert_has(&wgsl(&text, Target::Wgsl), &["index: u32", "var total = 0u;", "let count = counts[i];", "var i = 0u;"]);
}

#[test]
fn a_descriptor_in_a_buffer_is_refused() {
    let text = "[[vk::ext_type_def(1, 26)]] void declare(); vk::ext_type<1> hidden;
        [[vk::ext_instruction(4474)]] void use(vk::ext_type<1> it);
        [numthreads(1, 1, 1)] void main() { declare(); use(hidden); }";
    let diagnostics = compile_with(text, &options_for(Target::Wgsl)).diagnostics;
    assert!(diagnostics.iter().any(|error| error.message.contains("such type in a buffer")), "{diagnostics:#?}");
}

#[test]
fn names_that_wgsl_has_a_use_for_give_way() {
    let text =
        "struct array { float type, __x, loop; }; StructuredBuffer<array> var; RWStructuredBuffer<float> saturate_;
        cbuffer vec3f { float3 storage; float _; }; Texture2D<float> textureLoad;
        [numthreads(1, 1, 1)] void filter(uint f32 : SV_GroupIndex) {
            saturate_[f32] = var[0].type + var[0].__x + var[0].loop + length(storage) + _ + textureLoad[f32.xx];
        }";
    wgsl(text, Target::Wgsl);
    let compilation = compile_with(text, &options_for(Target::Wgsl));
    let entry = &compilation.modules[0].reflection.entry_points[0];
    assert_eq!([&entry.function, &entry.name], ["filter", "filter_1"]);
}

#[test]
fn an_entry_points_name_stays_text() {
    let mut options = options_for(Target::Wgsl);
    options.entry_point_name = Some("a() {} /* b".into());
    let source = SourceFile::new("test.hlsl", "[numthreads(1, 1, 1)] void main() {}");
    let select = Select::Entries(vec![Entry::new("main", None)]);
    let module = hlsl_core::compile(&source, &NoIncludes, &options, &select).modules.remove(0);
    assert_eq!(module.reflection.entry_points[0].name, "a_b");
    assert_has(&module.wgsl.unwrap(), &["fn a_b()"]);
}

#[test]
fn a_browser_is_told_what_it_needs() {
    let sampled = "Texture2D map; SamplerState near;
        float4 main(float2 uv : UV) : SV_Target { if (uv.x > 0) return map.Sample(near, uv); return 3.402823466e+38; }";
    assert_has(&wgsl(sampled, Target::WebGpu), &["diagnostic(off, derivative_uniformity);", "0x1.fffffep+127f"]);
    let waves = compute("data[index] = WaveActiveSum(index);");
    assert_has(&wgsl(&waves, Target::WebGpu), &["enable subgroups;"]);
    assert!(!wgsl(&waves, Target::Wgsl).contains("enable"));
}

#[test]
fn a_barrier_may_depend_on_what_the_whole_group_agrees_on() {
    for body in [
        "if (group >= size) return; GroupMemoryBarrierWithGroupSync();",
        "for (uint i = 0; i < counts[group]; i++) { if (index < i) data[i] = 1; GroupMemoryBarrierWithGroupSync(); }",
        "for (uint i = 0; i < index; i++) { if (data[i]) break; data[i] = 1; } GroupMemoryBarrierWithGroupSync();",
        "table[group] = size; if (table[size]) GroupMemoryBarrier();",
        "for (uint i = 0; i < size; i++) { GroupMemoryBarrierWithGroupSync(); if (index) continue; data[i] = 1; }",
    ] {
        assert!(!wgsl(&compute(body), Target::WebGpu).contains("workgroupUniformLoad"));
    }
    let decided_by_one = "if (index == 0) common = data[0]; GroupMemoryBarrierWithGroupSync();
        if (common) GroupMemoryBarrierWithGroupSync();";
    assert_has(&wgsl(&compute(decided_by_one), Target::WebGpu), &["workgroupUniformLoad(&common_1)"]);
}

#[test]
fn the_error_for_a_barrier_shows_what_made_control_flow_vary() {
    for (branch, source_line, reason) in [
        ("if (index > size) return;", 3, "this input"),
        ("if (data[group] > size) return;", 4, "other invocations can write"),
        ("uint old; InterlockedAdd(common, 1, old); if (old > 1) return;", 4, "atomic operation"),
        ("table[index % 9] = 1; if (table[size] > 0) return;", 3, "this input"),
        ("uint n = 0; if (index < 2) n = counts[0]; if (n > 1) return;", 3, "this input"),
    ] {
        let text = compute(&format!("{branch}\nGroupMemoryBarrierWithGroupSync();"));
        let error = only_error(&text, Target::WebGpu);
        let lines: Vec<_> = error.labels.iter().map(|label| label.location.line).collect();
        assert_eq!((error.location.as_ref().unwrap().line, &lines[..]), (5, &[4, source_line][..]), "{error}");
        assert_has(&error.labels[1].message, &[reason]);
        wgsl(&text, Target::Wgsl);
    }
}

#[test]
fn a_later_jump_makes_a_barrier_at_the_head_of_its_loop_vary() {
    let text = compute(
        "for (uint i = 0; i < size; i++) { GroupMemoryBarrierWithGroupSync(); if (index) break; data[i] = 1; }",
    );
    assert_has(&only_error(&text, Target::WebGpu).message, &["control flow may vary"]);
}

#[test]
fn a_barrier_that_would_start_to_wait_is_refused_in_a_branch() {
    for &target in Target::WGSL {
        let error = only_error(&compute("if (index == 0) DeviceMemoryBarrier();"), target);
        assert_has(&error.help.concat(), &["waits for the whole group"]);
    }
}

#[test]
fn a_wave_operation_in_a_branch_has_to_be_allowed_for_browsers() {
    let text = compute("if (index < size) data[index] = WaveActiveSum(index);");
    assert_eq!(only_error(&text, Target::WebGpu).code, "wgsl-divergent-wave");
    let mut options = options_for(Target::WebGpu);
    options.warnings.push(("all".into(), WarningLevel::Allow));
    assert!(compile_with(&text, &options).has_errors());
    options.warnings.push(("wgsl-divergent-wave".into(), WarningLevel::Allow));
    let module = compile_with(&text, &options).modules.remove(0);
    assert_has(&module.wgsl.unwrap(), &["diagnostic(off, subgroup_uniformity);"]);
}

#[test]
fn what_only_native_wgpu_has_is_refused_for_browsers() {
    let kernel = |declaration: &str, body: &str| {
        format!("RWStructuredBuffer<uint> data; {declaration}\n[numthreads(1, 1, 1)] void main() {{ {body} }}")
    };
    for (text, message) in [
        (kernel("RWTexture2D<uint> t;", "InterlockedMax(t[data[0].xx], 1);"), "atomics on textures"),
        (kernel("Texture2D<uint> t[2];", "data[0] = t[data[1]][data[2].xx];"), "arrays of resources"),
        (kernel("struct P { uint n; }; [[vk::push_constant]] P p;", "data[0] = p.n;"), "push constants"),
        (kernel("globallycoherent RWStructuredBuffer<uint> c;", "c[0] = c[1];"), "`globallycoherent` buffers"),
        (kernel("", "data[0] = uint((uint64_t(data[1]) * data[2]) >> 32);"), "64-bit numbers"),
        ("RWStructuredBuffer<float4> b;\nfloat4 main() : SV_Position { return b[0]; }".into(), "in a vertex shader"),
    ] {
        wgsl(&text, Target::Wgsl);
        let error = only_error(&text, Target::WebGpu);
        assert_has(&error.message, &["browsers have no", message]);
        assert!(error.location.is_some());
    }
}

#[test]
fn what_some_back_ends_lack_is_a_warning_for_spirv_and_an_error_for_wgsl() {
    let doubles = "RWStructuredBuffer<double> data;\n[numthreads(1, 1, 1)] void main() { data[0] *= 3; }";
    let compilation = compile_with(doubles, &options_for(Target::Wgpu));
    let [warning] = &compilation.diagnostics[..] else { panic!("{:#?}", compilation.diagnostics) };
    assert_eq!((warning.code.as_str(), compilation.modules.len()), ("wgpu-back-end", 1));
    assert_has(&warning.message, &["Metal"]);
    assert_eq!(only_error(doubles, Target::Wgsl).code, "wgsl-back-end");

    let buffers = "RWByteAddressBuffer all[2];\n[numthreads(1, 1, 1)] void main() { all[0].Store(0, all[1].Load(0)); }";
    assert_has(&only_error(buffers, Target::Wgsl).message, &["arrays of storage buffers", "Direct3D 12"]);
}

#[test]
fn a_point_size_loads_everywhere_only_if_it_is_one() {
    let sized = |size: &str| {
        format!(
            "float4 main([[vk::builtin(\"PointSize\")]] out float s : PSIZE) : SV_Position {{ s = {size}; return 0; }}"
        )
    };
    assert!(!wgsl(&sized("1"), Target::WebGpu).contains("size"));
    let compilation = compile_with(&sized("1"), &options_for(Target::Wgpu));
    assert!(compilation.diagnostics.is_empty());
    through_naga(&compilation.modules[0], &[], BackEnds::All).unwrap();
    assert_has(&compile_with(&sized("2"), &options_for(Target::Wgpu)).diagnostics[0].message, &["Direct3D 12"]);
    assert_has(&only_error(&sized("2"), Target::Wgsl).message, &["point size"]);
}

#[test]
fn what_naga_would_refuse_later_is_rewritten_or_refused_under_every_target() {
    let kernel =
        |declaration: &str, body: &str| format!("{declaration}\n[numthreads(1, 1, 1)] void main() {{ {body} }}");
    let constants = |second: u32| {
        let declared =
            format!("[[vk::constant_id(1)]] const int a = 1; [[vk::constant_id(1)]] const int b = {second};");
        kernel(&format!("RWStructuredBuffer<int> o; {declared}"), "o[0] = a + b;")
    };
    let coherent = |body: &str| kernel("globallycoherent RWTexture2D<float> t;", body);
    let second_source =
        "struct O { [[vk::location(0), vk::index(1)]] float4 c : SV_Target; }; O main() { return (O)1; }";
    for target in [Target::Wgpu, Target::Wgsl, Target::WebGpu] {
        for text in [constants(1), coherent("t[0u.xx] = 1;"), second_source.replace("index(1)", "index(0)")] {
            let compilation = compile_with(&text, &options_for(target));
            assert_eq!(compilation.modules.len(), 1, "{:#?}", compilation.diagnostics);
            through_naga(&compilation.modules[0], &[], BackEnds::All).unwrap();
        }
        assert_has(&only_error(&constants(2), target).message, &["one id"]);
        assert_has(&only_error(&coherent("t[0u.xx] = t[1u.xx];"), target).message, &["`globallycoherent` textures"]);
        assert_has(&only_error(second_source, target).message, &["sources for a blend"]);
    }
}

#[test]
fn a_storage_texture_of_narrow_texels_has_a_format_that_every_device_stores_to() {
    for (texel, format) in [("min16float", "r32float"), ("min16uint2", "rg32uint"), ("min16float3", "rgba16float")] {
        let text = format!("RWTexture2D<{texel}> t; [numthreads(1, 1, 1)] void main() {{ t[0u.xx] = 1; }}");
        assert_has(&wgsl(&text, Target::WebGpu), &[&format!("texture_storage_2d<{format}, write>")]);
    }
}

#[test]
fn a_table_can_be_longer_than_a_constructor() {
    let numbers: Vec<_> = (0..2048).map(|number| number.to_string()).collect();
    let text = format!(
        "static const uint long_table[] = {{ {} }};{}",
        numbers.join(", "),
        compute("data[0] = long_table[size];")
    );
    assert_has(&wgsl(&text, Target::WebGpu), &["[2047] = 2047u;"]);
}

#[test]
fn a_vertex_shader_without_a_system_position_takes_its_plain_one() {
    let text = "[shader(\"vertex\")] float4 main(float4 at : POSITION) : POSITION { return at; }";
    assert_has(&wgsl(text, Target::WebGpu), &["@location(0) POSITION: vec4f", "output.position = output.POSITION;"]);
    through_naga(&compile_with(text, &options_for(Target::Wgpu)).modules[0], &[], BackEnds::All).unwrap();
    let other = text.replace(") : POSITION", ") : POSITION1");
    assert_has(&only_error(&other, Target::Wgsl).message, &["without a position"]);
}

#[test]
fn an_input_can_be_marked_as_that_of_a_primitive() {
    let text = "float4 main([[vk::ext_decorate(5271)]] float4 tint : TINT) : SV_Target { return tint; }";
    assert_has(&wgsl(text, Target::Wgsl), &["@per_primitive"]);
}

#[test]
fn nesting_beyond_what_parsers_take_is_refused() {
    let chain = |length: u32| {
        compute(
            &(0..length)
                .map(|n| format!("if (index == {n}) data[{n}] = 1; else "))
                .chain([";".into()])
                .collect::<String>(),
        )
    };
    assert_has(&only_error(&chain(70), Target::WebGpu).message, &["nested so deeply"]);
    assert!(!compile_with(&chain(70), &options_for(Target::Wgsl)).has_errors());
    assert_has(&only_error(&chain(130), Target::Wgsl).message, &["nested so deeply"]);
}

#[test]
fn a_texel_is_not_compared_and_exchanged() {
    let text = format!("RWTexture2D<uint> image; {}", compute("InterlockedCompareStore(image[uint2(0, 0)], 1, 2);"));
    assert!(only_error(&text, Target::Wgsl).message.contains("such atomic operation on a texture"));
}

#[test]
fn an_acceleration_structure_is_chosen_by_a_constant() {
    let tracing = |index: &str| {
        let body = format!(
            "RayQuery<RAY_FLAG_NONE> query; query.TraceRayInline(scenes[{index}], 0, 1, (RayDesc)1);
            data[0] = query.Proceed();"
        );
        format!("RaytracingAccelerationStructure scenes[2]; {}", compute(&body))
    };
    assert!(only_error(&tracing("1"), Target::Wgsl).message.contains("acceleration structures on Metal"));
    let mut options = options_for(Target::Wgsl);
    options.warnings.push(("wgsl-back-end".into(), WarningLevel::Allow));
    through_naga(&compile_with(&tracing("1"), &options).modules[0], &[], BackEnds::Vulkan).unwrap();
    assert!(only_error(&tracing("size"), Target::Wgsl).message.contains("index that is not constant"));
}

#[test]
fn a_browser_gets_the_offset_of_a_1d_sample_in_its_coordinate() {
    let text =
        "Texture1D row; SamplerState near; float4 main(float u : U) : SV_Target { return row.Sample(near, u, 3); }";
    assert_has(&wgsl(text, Target::WebGpu), &["u + 3.0f / f32(textureDimensions(row, 0u))"]);
}

#[test]
fn a_combined_sampler_keeps_its_binding_if_it_is_used_without_any_combined_texture() {
    for (texture, binding) in [("own", 501), ("other", 1)] {
        let shader = format!(
            "[[vk::combinedImageSampler]] [[vk::binding(1)]] Texture2D own;
            [[vk::combinedImageSampler]] [[vk::binding(1)]] SamplerState bilinear;
            [[vk::binding(2)]] Texture2D other;
            float4 main(float2 uv : UV) : SV_Target {{ return {texture}.Sample(bilinear, uv); }}"
        );
        assert_has(&wgsl(&shader, Target::Wgsl), &[&format!("@binding({binding}) var bilinear")]);
    }
}

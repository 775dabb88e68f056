//! What wgpu cannot do is the compiler's error, at its line and with what to use instead.

use hlsl_core::{RegisterClass, RegisterShift, Severity, Target};

use crate::shader::compile;

/// A shader, the line of its error, and words of the message and of the help.
const CASES: &[(&str, u32, &str, &str)] = &[
    (
        "RWTexture2D<uint> t;\n[numthreads(1, 1, 1)] void main() { InterlockedAdd(t[int2(0, 0)], 1); }",
        2,
        "image atomics",
        "RWStructuredBuffer",
    ),
    (
        "vk::SampledTexture2D<float> t;\nfloat4 main() : SV_Target { return t.Sample(0) + t.SampleCmp(0, 0); }",
        2,
        "both with and without a comparison",
        "SamplerComparisonState",
    ),
    (
        "[[vk::binding(0)]] Texture2D<float> a; [[vk::binding(0)]] Texture2D<float> b; SamplerComparisonState less;
        float4 main() : SV_Target { return a.SampleCmp(less, 0, 0) + b[int2(0, 0)]; }",
        2,
        "both a depth texture and another",
        "binding of its own",
    ),
    (
        "Texture2D a : register(t0); Texture2D b : register(t0);
        float4 main() : SV_Target { return a[int2(0, 0)] - b[int2(0, 0)]; }",
        1,
        "both on binding 0",
        "another register",
    ),
    (
        "[[vk::binding(0)]] vk::SampledTexture2D<float4> a; Texture2D b; [[vk::binding(500)]] SamplerState s;
        float4 main() : SV_Target { return a.Sample(0) - b.Sample(s, 0); }",
        1,
        "both on binding 500",
        "500 bindings past",
    ),
    (
        "struct V { float4 at : SV_Position; };
        [maxvertexcount(1)] void main(point V v[1], inout PointStream<V> to) { to.Append(v[0]); }",
        2,
        "geometry shaders",
        "compute shader",
    ),
    (
        "struct P { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
        [domain(\"tri\")] float4 main(P p, float3 at : SV_DomainLocation) : SV_Position { return at.xyzz; }",
        2,
        "tessellation",
        "compute shader",
    ),
];

#[test]
fn what_has_no_equivalent_is_refused_at_its_line() {
    for &(text, line, message, help) in CASES {
        let compilation = compile(text, Target::Wgpu, |_| {});
        let errors: Vec<_> = compilation.diagnostics.iter().filter(|each| each.severity == Severity::Error).collect();
        let [error] = errors[..] else { panic!("{text}\n{errors:#?}") };
        assert_eq!(
            (error.error_code(), error.location.as_ref().map(|at| at.line)),
            (Some(hlsl_core::Code::Wgpu), Some(line)),
            "{error}"
        );
        assert!(error.message.contains(message) && error.help.concat().contains(help), "{error}");
        assert!(compilation.modules.is_empty());
    }
}

#[test]
fn the_help_for_a_shared_binding_fits_its_cause() {
    let help = |declarations: &str, sampler_shift: u32| {
        let text = format!("{declarations} float4 main() : SV_Target {{ return t.Sample(s, 0) + u[0]; }}");
        let shift = RegisterShift { class: RegisterClass::S, space: None, shift: sampler_shift };
        let compilation = compile(&text, Target::Wgsl, |options| options.shifts.push(shift));
        let [error] = &compilation.diagnostics[..] else { panic!("{:#?}", compilation.diagnostics) };
        error.help.concat()
    };
    let in_registers = "Texture2D t : register(t1); SamplerState s : register(s0); Buffer<float> u : register(t2);";
    assert!(help(&in_registers.replace("s0", "s1"), 0).contains("shift_registers"));
    let too_close = help(in_registers, 2);
    assert!(too_close.contains("`s` registers at 2") && !too_close.contains("shift"), "{too_close}");
    let aliased = help(&in_registers.replace("t2", "t1"), 100);
    assert!(aliased.contains("another register") && !aliased.contains("shift"), "{aliased}");
    let combined = format!("[[vk::combinedImageSampler]] {}", in_registers.replace("t2", "t501"));
    assert!(help(&combined, 1).contains("500 bindings past"));
}

//! What wgpu cannot do is the compiler's error, at its line and with what to use instead.

use hlsl_core::{Layout, Severity};

use crate::shader::compile;

/// A shader, the line of its error, and words of the message and of the help.
const CASES: &[(&str, u32, &str, &str)] = &[
    ("Buffer<float> b;\n[numthreads(1, 1, 1)] void main() { show(b[0]); }", 2, "typed buffers", "StructuredBuffer"),
    (
        "RWTexture2D<uint> t;\n[numthreads(1, 1, 1)] void main() { InterlockedAdd(t[int2(0, 0)], 1); }",
        2,
        "image atomics",
        "RWStructuredBuffer",
    ),
    (
        "vk::SampledTexture2D<float4> t;\nfloat4 main() : SV_Target { return t.Sample(0); }",
        2,
        "combined image samplers",
        "SamplerState",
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
        let compilation = compile(text, Layout::Default);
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

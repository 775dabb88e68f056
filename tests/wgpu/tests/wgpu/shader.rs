//! Compiles a compute shader for wgpu, runs it, and collects the numbers that it shows.

use hlsl_core::{Compilation, Layout, NoIncludes, Options, Select, SourceFile, Target};
use wgpu::BindingResource;

use crate::device::{GPU, buffer, compute_pipeline, dispatch, read};

/// `I`, `U` and `F` hide a value from the compiler. The last element of `shown` stays zero, and the first counts.
const PRELUDE: &str = "
[[vk::binding(9)]] RWStructuredBuffer<float> shown;
#define I(x) ((x) + asint(shown[63]))
#define U(x) ((x) + asuint(shown[63]))
#define F(x) ((x) + shown[63])
void show(float x) { shown[0] += 1; shown[uint(shown[0])] = x; }
void show2(float2 v) { show(v.x); show(v.y); }
void show3(float3 v) { show2(v.xy); show(v.z); }
void show4(float4 v) { show3(v.xyz); show(v.w); }
#line 1
";

/// `text` after the prelude, with what `change` makes of the options for `target`.
pub fn compile(text: &str, target: Target, change: impl FnOnce(&mut Options)) -> Compilation {
    let mut options = Options::default();
    options.target = target;
    change(&mut options);
    let source = SourceFile::new("test.hlsl", format!("{PRELUDE}{text}"));
    hlsl_core::compile(&source, &NoIncludes, &options, &Select::Discover { fallback_stage: None })
}

/// What one invocation of `body` shows. The resources in `declarations` are `resources`, in order.
#[track_caller]
pub fn run(declarations: &str, body: &str, resources: &[BindingResource<'_>]) -> Vec<f32> {
    run_file(&with_main(declarations, body), Layout::Default, resources)
}

/// A file whose one invocation runs `body`.
pub fn with_main(declarations: &str, body: &str) -> String {
    format!("{declarations}\n[numthreads(1, 1, 1)] void main() {{ {body} }}")
}

/// As [`run`], for a whole file. It runs as SPIR-V and then as WGSL, and has to do the same both times.
#[track_caller]
pub fn run_file(text: &str, layout: Layout, resources: &[BindingResource<'_>]) -> Vec<f32> {
    let bound: Vec<_> = (0..).zip(resources.iter().cloned()).collect();
    let mut buffers = Vec::new();
    for resource in resources {
        if let BindingResource::Buffer(binding) = resource {
            buffers.push(binding.buffer);
        }
    }
    let contents = || Vec::from_iter(buffers.iter().map(|buffer| GPU.read_buffer(buffer).unwrap()));
    let before = contents();
    let as_spirv = run_for(Target::Wgpu, text, layout, &bound);
    let after_spirv = contents();
    for (buffer, bytes) in buffers.iter().zip(&before) {
        GPU.queue.write_buffer(buffer, 0, bytes);
    }
    let as_wgsl = run_for(Target::Wgsl, text, layout, &bound);
    // As text, a NaN equals a NaN.
    assert_eq!(format!("{as_spirv:?}"), format!("{as_wgsl:?}"), "SPIR-V and WGSL show different values");
    assert_eq!(after_spirv, contents(), "SPIR-V and WGSL write different bytes");
    as_spirv
}

/// What a file shows under one target, with each resource on the binding beside it.
pub fn run_for(target: Target, text: &str, layout: Layout, resources: &[(u32, BindingResource<'_>)]) -> Vec<f32> {
    let compilation = compile(text, target, |options| options.layout = layout);
    let [module] = &compilation.modules[..] else { panic!("{:#?}", compilation.diagnostics) };
    let source = match &module.wgsl {
        Some(text) => wgpu::ShaderSource::Wgsl(text.into()),
        None => wgpu::ShaderSource::SpirV(module.words.as_slice().into()),
    };
    let module = GPU.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let pipeline = compute_pipeline(&module, None, &[]);
    let shown = buffer(&[0; 256]);

    let bound = resources.iter().cloned().chain([(9, shown.as_entire_binding())]);
    let entries = &Vec::from_iter(bound.map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }));
    let layout = &pipeline.get_bind_group_layout(0);
    let group = GPU.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries });
    dispatch(&pipeline, |pass| pass.set_bind_group(0, &group, &[]));
    let shown = read(&shown);
    shown[1..=shown[0] as usize].to_vec()
}

/// Whole numbers, as the floats that a shader shows them as.
pub fn whole<const N: usize>(numbers: [i16; N]) -> [f32; N] {
    numbers.map(f32::from)
}

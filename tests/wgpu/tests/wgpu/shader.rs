//! Compiles a compute shader for wgpu, runs it, and collects the numbers that it shows.

use hlsl_build::DiskFiles;
use hlsl_core::{Compilation, Layout, Options, Select, SourceFile, Target};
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

pub fn compile(text: &str, layout: Layout) -> Compilation {
    let mut options = Options::default();
    (options.target, options.layout) = (Target::Wgpu, layout);
    let (source, files) = (SourceFile::new("test.hlsl", format!("{PRELUDE}{text}")), DiskFiles::new(Vec::new()));
    hlsl_core::compile(&source, &files, &options, &Select::Discover { fallback_stage: None })
}

/// What one invocation of `body` shows. The resources in `declarations` are `resources`, in order.
#[track_caller]
pub fn run(declarations: &str, body: &str, resources: &[BindingResource<'_>]) -> Vec<f32> {
    run_file(&format!("{declarations}\n[numthreads(1, 1, 1)] void main() {{ {body} }}"), Layout::Default, resources)
}

/// As [`run`], for a whole file.
#[track_caller]
pub fn run_file(text: &str, layout: Layout, resources: &[BindingResource<'_>]) -> Vec<f32> {
    let compilation = compile(text, layout);
    let [module] = &compilation.modules[..] else { panic!("{:#?}", compilation.diagnostics) };
    let source = wgpu::ShaderSource::SpirV(module.words.as_slice().into());
    let module = GPU.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
    let (pipeline, shown) = (compute_pipeline(&module, None, &[]), buffer(&[0; 256]));

    let bound = (0..).zip(resources.iter().cloned()).chain([(9, shown.as_entire_binding())]);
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

//! The features that reflection lists are those with which wgpu takes the module.

use hlsl_core::{Entry, NoIncludes, Options, Select, SourceFile, Stage, Target};
use wgpu::Features;

use crate::device::{GPU, with_only};

/// Declarations, the body of a compute shader that has the buffer `data`, and what that needs.
const CASES: &[(&str, &str, &[&str])] = &[
    ("", "data[0] = 1;", &[]),
    ("", "data[0] = WaveActiveSum(data[1]);", &["SUBGROUP"]),
    ("", "data[0] = half(data[1]) * half(data[2]);", &["SHADER_F16"]),
    ("", "data[0] = double(data[1]) * 0.1L;", &["SHADER_F64"]),
    ("", "data[0] = uint64_t(data[1]) * data[2] >> 32;", &["SHADER_INT64"]),
    ("globallycoherent RWByteAddressBuffer b;", "data[0] = b.Load(0);", &["MEMORY_DECORATION_COHERENT"]),
    ("RWTexture2D<float> t;", "t[uint2(0, 0)] += 1;", &[]),
    ("RWTexture2D<float4> t;", "t[uint2(0, 0)] = 1;", &[]),
    ("RWTexture2D<float4> t;", "t[uint2(0, 0)] += 1;", &["TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES"]),
    ("RWTexture2D<uint> t;", "InterlockedAdd(t[uint2(0, 0)], 1);", &["TEXTURE_ATOMIC"]),
    ("[[vk::image_format(\"rg16\")]] RWTexture2D<float2> t;", "t[uint2(0, 0)] = 1;", &["TEXTURE_FORMAT_16BIT_NORM"]),
];

#[test]
fn a_device_with_only_the_listed_features_makes_the_pipeline() {
    let mut options = Options::default();
    options.target = Target::Wgsl;
    options.enable_16bit_types = true;
    options.warnings.push(("wgsl-back-end".to_owned(), hlsl_core::WarningLevel::Allow));
    let select = Select::Entries(vec![Entry::new("main", Some(Stage::Compute))]);
    for (declarations, body, expected) in CASES {
        let text =
            format!("RWStructuredBuffer<uint> data; {declarations} [numthreads(1, 1, 1)] void main() {{ {body} }}");
        let compilation = hlsl_core::compile(&SourceFile::new("test.hlsl", text), &NoIncludes, &options, &select);
        let [module] = &compilation.modules[..] else { panic!("{body}: {:#?}", compilation.diagnostics) };
        let listed = &module.reflection.wgpu.as_ref().unwrap().features;
        assert_eq!(listed, expected, "{body}");

        let each = listed.iter().map(|name| Features::from_name(name).unwrap());
        let features = each.fold(Features::empty(), Features::union);
        let device = with_only(features, GPU.adapter.limits()).device;
        let source = wgpu::ShaderSource::Wgsl(module.wgsl.as_deref().unwrap().into());
        // wgpu panics if a feature is missing.
        let _pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(body),
            layout: None,
            module: &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(body), source }),
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        });
    }
}

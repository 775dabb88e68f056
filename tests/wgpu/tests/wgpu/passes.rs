//! A folder's compute shaders run through `Dispatch`, on a device that has only what the generated code asks for.

use wgpu::{Features, Limits, TextureFormat, TextureUsages};
use wgpu_offscreen::Gpu;

use crate::device::{bytes, floats, with_only};

/// The same tests for each language: the generated code is used in the same way.
macro_rules! tests {
    ($name:ident) => {
        mod $name {
            use super::*;

            mod shaders {
                include!(concat!(env!("OUT_DIR"), "/", stringify!($name), ".rs"));
            }
            use shaders::{Dispatch, add, emulated, occlusion, scale};

            fn open() -> Gpu {
                with_only(shaders::WGPU_FEATURES, shaders::wgpu_limits(Limits::downlevel_defaults()))
            }

            fn run(gpu: &Gpu, work: &dyn Dispatch, threads: u32) {
                let pipeline = work.create_pipeline(&gpu.device);
                gpu.submit(|encoder| {
                    let mut pass = encoder.begin_compute_pass(&Default::default());
                    work.dispatch(&gpu.device, &pipeline, &mut pass, [threads, 1, 1]);
                });
            }

            #[test]
            fn one_function_runs_any_pass() {
                let gpu = open();
                let buffer = gpu.buffer(wgpu::BufferUsages::STORAGE, &bytes(&[1.0; 6]));
                let data = buffer.as_entire_buffer_binding();
                let group1 = add::main::bind_groups::Group1 { data: data.clone() };
                let wide = add::Permutation { width: add::Width::_4, twice: true };
                run(&gpu, &add::Pass { group1: group1.clone(), permutation: wide }, 3);
                run(&gpu, &add::Pass { group1, permutation: add::Permutation::default() }, 1);

                let settings = scale::Pass { factor: 2.0 };
                let group0 = scale::bind_groups::Group0 { data };
                run(&gpu, &scale::filter::Pass { group0, immediates: settings.as_bytes() }, 5);
                assert_eq!(floats(&gpu.read_buffer(&buffer).unwrap()), [62.0, 42.0, 42.0, 42.0, 2.0, 2.0]);
            }

            #[test]
            fn a_folder_needs_what_its_shaders_need() {
                assert_eq!(add::WGPU_FEATURES, Features::empty());
                assert_eq!((scale::WGPU_FEATURES, scale::filter::WGPU_FEATURES), (7, Features::IMMEDIATES));
                assert_eq!(occlusion::WGPU_FEATURES, Features::TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES);
                assert_eq!(shaders::WGPU_FEATURES, Features::IMMEDIATES | occlusion::WGPU_FEATURES);

                let expected = Limits {
                    max_storage_textures_per_shader_stage: 5,
                    max_compute_invocations_per_workgroup: 512,
                    max_compute_workgroup_storage_size: 1100 * 16,
                    ..Limits::default()
                };
                assert_eq!(occlusion::wgpu_limits(Limits::default()), expected);
                assert_eq!(shaders::wgpu_limits(Limits::default()), Limits { max_immediate_size: 4, ..expected });
            }

            #[test]
            fn a_format_and_a_depth_texture_are_stated_once() {
                let gpu = open();
                let texture = |format, usage| {
                    gpu.texture(&Gpu::describe_texture([1, 1], format, usage | TextureUsages::COPY_SRC), &[])
                };
                let levels = [(); 4].map(|()| texture(TextureFormat::R32Float, TextureUsages::STORAGE_BINDING));
                let group0 = occlusion::bind_groups::Group0 {
                    depth: &texture(TextureFormat::Depth32Float, TextureUsages::TEXTURE_BINDING),
                    nearest: &gpu.device.create_sampler(&Default::default()),
                    occlusion: &texture(TextureFormat::R8Unorm, TextureUsages::STORAGE_BINDING),
                    level0: &levels[0],
                    level1: &levels[1],
                    level2: &levels[2],
                    level3: &levels[3],
                };
                run(&gpu, &occlusion::Pass { group0 }, 1);
                assert_eq!(floats(&gpu.read_texture(levels[3].texture()).unwrap()), [2.0]);
            }

            #[test]
            fn combined_samplers_and_typed_buffers_are_bound_as_what_they_have_become() {
                use emulated::bindings;
                let gpu = open();
                let description =
                    Gpu::describe_texture([2, 1], TextureFormat::R32Float, TextureUsages::TEXTURE_BINDING);
                let heights = gpu.texture(&description, &bytes(&[10.0, 20.0]));
                let description = wgpu::TextureDescriptor { format: TextureFormat::R8Unorm, ..description };
                let mask = gpu.texture(&description, &[0, 255]);
                let clamp = gpu.device.create_sampler(&Default::default());
                let address_mode_u = wgpu::AddressMode::Repeat;
                let repeat =
                    gpu.device.create_sampler(&wgpu::SamplerDescriptor { address_mode_u, ..Default::default() });
                let elements = [[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]];
                let points = gpu.buffer(wgpu::BufferUsages::STORAGE, bindings::points::as_bytes(&elements));
                let group0 = emulated::bind_groups::Group0 {
                    heights: &heights,
                    heights_sampler_: &repeat,
                    mask: &mask,
                    heights_sampler: &clamp,
                    points: points.as_entire_buffer_binding(),
                };
                run(&gpu, &emulated::Pass { group0 }, 2);
                assert_eq!(floats(&gpu.read_buffer(&points).unwrap()), [11.0, 3.0, 5.0, 14.0, 6.0, 8.0]);
                assert_eq!([bindings::heights::BINDING, bindings::heights_sampler_::BINDING], [0, 500]);
                assert_eq!([bindings::mask::BINDING, bindings::heights_sampler::BINDING], [1, 501]);
            }

            #[test]
            #[should_panic(expected = "has no such module")]
            fn a_skipped_permutation_has_no_module() {
                let skipped = add::Permutation { width: add::Width::_1, twice: true };
                add::create_module_for(&crate::device::GPU.device, skipped);
            }

            #[test]
            fn a_group_is_labelled_with_its_resources() {
                assert_eq!(add::bind_groups::Group1::LABEL, "group 1 (data)");
            }
        }
    };
}

tests!(as_spirv);
tests!(as_wgsl);

#[test]
fn wgsl_is_embedded_as_text_under_the_names_of_the_source() {
    mod shaders {
        include!(concat!(env!("OUT_DIR"), "/as_wgsl.rs"));
    }
    mod inline {
        hlsl_macros::hlsl!(
            "RWStructuredBuffer<uint> data; static const uint WGSL = 5;
            [numthreads(3, 1, 1)] void main() { data[0] = WGSL; }",
            target = "webgpu"
        );
    }
    use shaders::{add, scale::filter};
    assert_ne!(filter::ENTRY_NAME, "filter");
    assert!(filter::WGSL.contains(&format!("fn {}(", filter::ENTRY_NAME)));
    assert!(add::wgsl(add::Permutation { width: add::Width::_4, twice: false }).unwrap().contains("workgroup_size(4"));
    assert!(inline::WGSL.contains("workgroup_size(3"));
    assert_eq!(inline::WGSL_, 5);
}

//! Typed buffers, combined image samplers and quads in several rows, which wgpu lacks, as what it has.

use hlsl_core::reflect::{Resource, ResourceKind, Scalar, Type};
use hlsl_core::{Dialect, Layout, Options, Target};
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::{TextureFormat, TextureUsages};
use wgpu_offscreen::Gpu;

use crate::device::{GPU, counting, read};
use crate::shader::{compile, run, run_file, run_for, whole, with_main};

const TARGETS: [Target; 2] = [Target::Wgpu, Target::Wgsl];

/// The resources of a file's one module, but for the prelude's.
fn resources(text: &str, change: impl FnOnce(&mut Options)) -> Vec<Resource> {
    let compilation = compile(text, Target::WebGpu, change);
    let [module] = &compilation.modules[..] else { panic!("{:#?}", compilation.diagnostics) };
    module.reflection.resources[1..].to_vec()
}

fn bindings(resources: &[Resource]) -> Vec<(&str, u32)> {
    resources.iter().map(|resource| (resource.name.as_str(), resource.slot.unwrap().binding)).collect()
}

#[test]
fn a_load_past_the_end_gives_zero() {
    // The last index times any stride is a multiple of 2^32, and so would be the first element's address.
    let body = "for (uint i = U(0); i < 3; i++) { int at = int3(2, -1, 1 << 30)[i]; show3(b[at]); show(b.Load(at).y); }
        show3(b[U(1)]); uint count; b.GetDimensions(count); show(count);";
    let mut expected = vec![0.0; 12];
    expected.extend(whole([3, 4, 5, 2]));
    assert_eq!(run("Buffer<float3> b;", body, &[counting(8).as_entire_binding()]), expected);
}

#[test]
fn a_store_past_the_end_changes_nothing() {
    let data = counting(5);
    let body = "b[U(2)] = 9; b[U(1 << 30)] = 9; b[-1] = 9; b[U(1)].y = 8; show(0);";
    run("RWBuffer<float2> b;", body, &[data.as_entire_binding()]);
    assert_eq!(read(&data), whole([0, 1, 2, 8, 4]));
}

#[test]
fn an_atomic_operation_past_the_end_changes_nothing() {
    let body = "int old = 7; b[0] = 3; InterlockedAdd(b[U(1 << 30)], 5, old); show(old);
        InterlockedCompareExchange(b[U(2)], 0, 5, old); InterlockedMin(b[U(0)], -4, old); show(old); show(b[0]);";
    assert_eq!(run("RWBuffer<int> b;", body, &[counting(2).as_entire_binding()]), whole([0, 3, -4]));
}

#[test]
fn a_stated_format_says_how_many_components_the_buffer_holds() {
    let declarations = r#"[[vk::image_format("rg32f")]] Buffer<half4> few;
        [[vk::image_format("rgba32f")]] RWBuffer<float> many;"#;
    let body = "show4(few[U(1)]); show4(few[U(2)]); show(many[U(1)]); many[0] = 9;";
    let many = counting(8);
    let shown = run(declarations, body, &[counting(4).as_entire_binding(), many.as_entire_binding()]);
    assert_eq!(shown, whole([2, 3, 0, 1, 0, 0, 0, 1, 4]));
    assert_eq!(read(&many), whole([9, 0, 0, 0, 4, 5, 6, 7]));
}

#[test]
fn a_typed_buffer_is_described_as_a_packed_structured_one() {
    let [buffer] = &resources(&with_main("Buffer<int3> b;", "show(b[0].x);"), |_| {})[..] else { panic!() };
    let element = Type::Vector(Scalar::I32, 3);
    assert_eq!(buffer.kind, ResourceKind::StructuredBuffer { element, stride: 12, writable: false });
}

#[test]
fn a_narrow_element_needs_a_stated_format() {
    for declaration in ["Buffer<min16uint> b;", "RWBuffer<unorm float> b;", "typedef Buffer<snorm float> B; B b;"] {
        let compilation = compile(&with_main(declaration, "show(b[0]);"), Target::Wgsl, |_| {});
        let [error] = &compilation.diagnostics[..] else { panic!("{:#?}", compilation.diagnostics) };
        assert!(error.message.contains("fewer than 32 bits"), "{error}");
    }
}

#[test]
fn a_combined_sampler_that_compares_is_a_comparison_sampler() {
    let description = Gpu::describe_texture([1, 1], TextureFormat::Depth16Unorm, TextureUsages::TEXTURE_BINDING);
    let depth = GPU.texture(&description, &u16::MAX.div_ceil(2).to_le_bytes());
    let compare = Some(wgpu::CompareFunction::Less);
    let less = GPU.device.create_sampler(&wgpu::SamplerDescriptor { compare, ..Default::default() });
    let body = "show(depth.SampleCmpLevelZero(0.5, F(0.25))); show(depth.SampleCmpLevelZero(0.5, F(0.75)));";
    let text = with_main("vk::SampledTexture2D<float> depth;", body);
    for target in TARGETS {
        let shown = run_for(target, &text, Layout::Default, &[(0, TextureView(&depth)), (500, Sampler(&less))]);
        assert_eq!(shown, whole([1, 0]));
    }
    let [_, sampler] = &resources(&text, |_| {})[..] else { panic!() };
    assert_eq!(sampler.kind, ResourceKind::Sampler { comparison: true, combined: false });
    assert_eq!(sampler.sampler_of.as_deref(), Some("depth"));
}

#[test]
fn a_direct3d_9_sampler_is_a_texture_and_a_sampler_unless_it_is_used_as_a_sampler_alone() {
    let declarations = "sampler2D idle : register(s0); sampler both : register(s1); sampler plain : register(s2);
        Texture2D image : register(t3);";
    let body = "show4(image.SampleLevel(both, 0, 0) + tex2Dlod(both, 0) + image.SampleLevel(plain, 0, 0));";
    let resources = resources(&with_main(declarations, body), |options| options.dialect = Dialect::Legacy);
    let expected = [("idle", 0), ("both", 1), ("plain", 2), ("image", 3), ("idle.sampler", 500), ("both.sampler", 501)];
    assert_eq!(bindings(&resources), expected);
    let used: Vec<_> = resources.iter().map(|resource| resource.used).collect();
    assert_eq!(used, [false, true, true, true, false, true]);
}

#[test]
fn an_unmarked_sampler_leaves_its_binding_only_to_a_texture_that_is_used() {
    let declarations = "[[vk::binding(0)]] Texture2D a; [[vk::binding(0)]] SamplerState s; Texture2D b;";
    let sampling = |texture| resources(&with_main(declarations, &format!("show4({texture}.Gather(s, 0));")), |_| {});
    assert_eq!(bindings(&sampling("a")), [("a", 0), ("s", 500), ("b", 1)]);
    assert_eq!(bindings(&sampling("b")), [("a", 0), ("s", 0), ("b", 1)]);
}

#[test]
fn a_direct3d_9_sampler_is_no_alias_of_the_texture_with_its_number() {
    let declarations = "sampler2D a : register(s0); Texture2D b : register(t0);";
    let text = with_main(declarations, "show4(tex2Dlod(a, 0) - b[int2(0, 0)]);");
    let compilation = compile(&text, Target::Wgsl, |options| options.dialect = Dialect::Legacy);
    let [error] = &compilation.diagnostics[..] else { panic!("{:#?}", compilation.diagnostics) };
    assert!(error.help[0].contains("shift_registers"), "{error}");
}

#[test]
fn a_quad_is_a_square_in_a_workgroup_of_even_width_and_height() {
    let text = "RWStructuredBuffer<float4> seen;
        [numthreads(6, 4, 2)] void main(uint3 at : SV_GroupThreadID, uint index : SV_GroupIndex) {
            float own = at.x + 6 * at.y + 24 * at.z;
            seen[index] = float4(own, QuadReadAcrossX(own), QuadReadAcrossY(own), QuadReadLaneAt(own, 3));
            if (index == 0) show(0);
        }";
    let below_or_above = |index: i16| if index / 6 % 2 == 0 { index + 6 } else { index - 6 };
    let quad = |index: i16| whole([index, index ^ 1, below_or_above(index), index.max(below_or_above(index)) | 1]);
    let seen = counting(192);
    run_file(text, Layout::Default, &[seen.as_entire_binding()]);
    assert_eq!(read(&seen), Vec::from_iter((0..48).flat_map(quad)));
}

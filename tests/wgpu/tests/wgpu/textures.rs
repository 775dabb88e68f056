//! Textures, whose kinds are inferred from their use.

use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::{TextureFormat, TextureUsages};
use wgpu_offscreen::Gpu;

use crate::device::{GPU, blank_texture, counting_texture, read_texture};
use crate::shader::{run, whole};

#[test]
fn a_load_takes_its_offset() {
    let (plain, layered) = (counting_texture([4, 4, 1]), counting_texture([2, 2, 2]));
    let body = "show(plain.Load(I(int3(1, 1, 0)), int2(2, -1))); show(layered.Load(I(int4(0, 0, 1, 0)), int2(1, 1)));";
    let declarations = "Texture2D<float> plain; Texture2DArray<float> layered;";
    assert_eq!(run(declarations, body, &[TextureView(&plain), TextureView(&layered)]), whole([3, 7]));
}

#[test]
fn a_layer_is_rounded_to_the_nearest() {
    let (layers, near) = (counting_texture([1, 1, 3]), GPU.device.create_sampler(&Default::default()));
    let body = "for (float z = F(-0.75); z < 2; z += 0.5) show(layers.SampleLevel(near, float3(0, 0, z), 0));";
    let shown = run("Texture2DArray<float> layers; SamplerState near;", body, &[TextureView(&layers), Sampler(&near)]);
    assert_eq!(shown, whole([0, 0, 0, 1, 1, 2]));
}

#[test]
fn a_storage_texture_gets_its_format_and_its_access_from_its_use() {
    // wgpu allows neither format to be both read and written.
    let storage = |format| blank_texture([1, 1], format, TextureUsages::STORAGE_BINDING);
    let (pair, triple) = (storage(TextureFormat::Rg32Float), storage(TextureFormat::Rgba32Float));
    let (declarations, resources) =
        ("RWTexture2D<float2> pair; RWTexture2D<float3> triple;", [TextureView(&pair), TextureView(&triple)]);
    assert_eq!(run(declarations, "pair[int2(0, 0)] = F(float2(1, 2)); triple[int2(0, 0)] = 0;", &resources), []);
    assert_eq!(run(declarations, "triple[int2(0, 0)] = F(pair[int2(0, 0)].yxy);", &resources), []);
    assert_eq!(read_texture(&triple)[..3], whole([2, 1, 2]));
}

#[test]
fn a_texture_that_is_compared_with_is_a_depth_texture_even_as_a_parameter() {
    let description = Gpu::describe_texture([1, 1], TextureFormat::Depth16Unorm, TextureUsages::TEXTURE_BINDING);
    let depth = GPU.texture(&description, &u16::MAX.div_ceil(2).to_le_bytes());
    let compare = Some(wgpu::CompareFunction::Less);
    let less = GPU.device.create_sampler(&wgpu::SamplerDescriptor { compare, ..Default::default() });
    let declarations = "Texture2D<float> depth; SamplerComparisonState less;
        float lit(Texture2D<float> map, SamplerComparisonState how, float z) {
            return map.SampleCmpLevelZero(how, 0.5, z);
        }";
    let body = "show(lit(depth, less, F(0.25))); show(lit(depth, less, F(0.75))); show(round(4 * depth[int2(0, 0)]));";
    assert_eq!(run(declarations, body, &[TextureView(&depth), Sampler(&less)]), whole([1, 0, 2]));
}

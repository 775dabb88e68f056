//! The code that `with = [wgpu]` generates is what wgpu wants for the modules beside it.

use wgpu::{BindingType, ShaderStages, TextureFormat, TextureUsages, VertexStepMode};

use crate::device::{GPU, blank_texture, buffer, compute_pipeline, counting, counting_texture};
use crate::device::{dispatch, draw, read, read_texture};

mod scale {
    hlsl_macros::hlsl!(
        "cbuffer Scale : register(b0, space2) { float factor; };
        RWStructuredBuffer<float> data : register(u1, space2);
        struct Step { uint index; float2 added; float last[2]; };
        [[vk::push_constant]] Step step_;
        [[vk::constant_id(4)]] const int bias = 100;
        [[vk::constant_id(5)]] const bool unused = true;
        [numthreads(1, 1, 1)] void multiply() { data[0] = factor * data[1]; }
        [numthreads(1, 1, 1)] void add() { data[step_.index] = step_.added.y + step_.last[1] + bias * 2; }",
        with = [wgpu]
    );
}

fn scale_group(layout: &wgpu::BindGroupLayout, factors: &wgpu::Buffer, data: &wgpu::Buffer) -> wgpu::BindGroup {
    let factor = wgpu::BufferBinding { buffer: factors, offset: 0, size: wgpu::BufferSize::new(16) };
    scale::bind_groups::Group2 { Scale: factor, data: data.as_entire_buffer_binding() }.create(&GPU.device, layout)
}

#[test]
fn a_buffer_takes_a_dynamic_offset_and_groups_need_not_start_at_zero() {
    use scale::bind_groups::Group2;
    let (layout, data) = (Group2::create_layout_with(&GPU.device, &[], &[scale::Scale::BINDING]), counting(2));
    let pipeline_layout = scale::multiply::create_pipeline_layout(&GPU.device, &layout);
    let pipeline = compute_pipeline(&scale::multiply::create_module(&GPU.device), Some(&pipeline_layout), &[]);
    let group = scale_group(&layout, &counting(128), &data);
    dispatch(&pipeline, |pass| pass.set_bind_group(Group2::INDEX, &group, &[256]));
    assert_eq!(read(&data), [64.0, 1.0]);
}

#[test]
fn push_constants_are_immediates_and_specialization_constants_are_overrides() {
    use scale::bind_groups::Group2;
    let (layout, data) = (Group2::create_layout(&GPU.device), counting(2));
    let values = scale::Specialization { bias: -500, ..Default::default() };
    let pipeline = compute_pipeline(
        &scale::add::create_module(&GPU.device),
        Some(&scale::create_pipeline_layout(&GPU.device, &layout)),
        &values.pipeline_constants(scale::add::CONSTANT_IDS),
    );
    let group = scale_group(&layout, &counting(4), &data);
    let step = scale::Step { index: 1, added: [1.0, 2.0], last: [10.0, 20.0], ..Default::default() };
    dispatch(&pipeline, |pass| {
        pass.set_bind_group(Group2::INDEX, &group, &[]);
        pass.set_immediates(0, step.as_bytes());
    });
    assert_eq!(read(&data), [0.0, -978.0]);
}

#[test]
fn every_kind_of_resource_is_bound_through_its_group() {
    mod shader {
        hlsl_macros::hlsl!(
            "Texture2D<float> map : register(t0, space1);
            Texture2DArray<float> layers : register(t0);
            SamplerState near : register(s0);
            RWTexture2D<float2> picture : register(u0);
            AppendStructuredBuffer<float> list : register(u1);
            [numthreads(1, 1, 1)] void main() {
                picture[int2(0, 0)] = float2(map.SampleLevel(near, 0.9, 0), layers.Load(int4(0, 0, 2, 0)));
                list.Append(7);
                list.Append(8);
            }",
            shift_registers = true,
            with = [wgpu]
        );
    }
    use shader::bind_groups::{Group0, Group1};
    let device = &GPU.device;
    let picture = &blank_texture([1, 1], TextureFormat::Rg32Float, TextureUsages::STORAGE_BINDING);
    let (list, counter) = (counting(4), buffer(&1u32.to_le_bytes()));
    let layouts = [Group0::create_layout(device), Group1::create_layout(device)];
    let first = Group0 {
        layers: &counting_texture([1, 1, 3]),
        near: &device.create_sampler(&Default::default()),
        picture,
        list: list.as_entire_buffer_binding(),
        list_counter: counter.as_entire_buffer_binding(),
    };
    let second = Group1 { map: &counting_texture([2, 2, 1]) };
    let layout = shader::create_pipeline_layout(device, &layouts[0], &layouts[1]);
    dispatch(&compute_pipeline(&shader::create_module(device), Some(&layout), &[]), |pass| {
        pass.set_bind_group(0, &first.create(device, &layouts[0]), &[]);
        pass.set_bind_group(1, &second.create(device, &layouts[1]), &[]);
    });
    assert_eq!((read_texture(picture), read(&list)), (vec![3.0, 2.0], vec![0.0, 7.0, 8.0, 3.0]));
}

#[test]
fn a_depth_texture_is_sampled_through_an_unfilterable_binding() {
    mod shader {
        hlsl_macros::hlsl!(
            "Texture2D<float> depth; SamplerState near; RWStructuredBuffer<float> data;
            [numthreads(1, 1, 1)] void main() { data[0] = depth.SampleLevel(near, 0.5, 0); }",
            with = [wgpu]
        );
    }
    use shader::{bind_groups::Group0, bindings};
    let (device, data) = (&GPU.device, counting(1));
    let description =
        wgpu_offscreen::Gpu::describe_texture([1, 1], TextureFormat::Depth16Unorm, TextureUsages::TEXTURE_BINDING);
    let (depth, near) = (&GPU.texture(&description, &[0xff; 2]), &device.create_sampler(&Default::default()));
    let layout = Group0::create_layout_with(device, &[bindings::depth::BINDING, bindings::near::BINDING], &[]);
    let group = Group0 { depth, near, data: data.as_entire_buffer_binding() }.create(device, &layout);
    let layout = shader::create_pipeline_layout(device, &layout);
    let pipeline = compute_pipeline(&shader::create_module(device), Some(&layout), &[]);
    dispatch(&pipeline, |pass| pass.set_bind_group(0, &group, &[]));
    assert_eq!(read(&data), [1.0]);
}

/// Older versions of lavapipe cannot bind one.
#[test]
fn an_array_of_textures_is_one_binding_with_a_count() {
    mod shader {
        hlsl_macros::hlsl!(
            "Texture2D maps[3]; SamplerState near; float4 ps() : SV_Target { return maps[1].Sample(near, 0); }",
            with = [wgpu]
        );
    }
    assert_eq!(shader::bind_groups::Group0::ENTRIES.map(|entry| entry.count.map(u32::from)), [Some(3), None]);
}

#[test]
fn visibility_is_merged_across_stages() {
    mod shader {
        hlsl_macros::hlsl!(
            "cbuffer Both { float4 value; }; Texture2D map; SamplerComparisonState compare;
            float4 vs() : SV_Position { return value; }
            float4 ps() : SV_Target { return map.SampleCmp(compare, value.xy, value.z); }",
            with = [wgpu]
        );
    }
    let entries = shader::bind_groups::Group0::ENTRIES;
    let stages = [ShaderStages::VERTEX_FRAGMENT, ShaderStages::FRAGMENT, ShaderStages::FRAGMENT];
    assert_eq!(entries.map(|entry| entry.visibility), stages);
    assert!(matches!(entries[1].ty, BindingType::Texture { sample_type: wgpu::TextureSampleType::Depth, .. }));
    assert_eq!(entries[2].ty, BindingType::Sampler(wgpu::SamplerBindingType::Comparison));
}

#[test]
fn vertex_and_instance_buffers_feed_their_structs() {
    mod shader {
        hlsl_macros::hlsl!(
            "struct Vertex { float2 at : POSITION; };
            struct Instance { int level : LEVEL; float2x2 turn : TURN; bool lit : LIT; };
            float4 vs(Vertex vertex, Instance instance, out nointerpolation float4 seen : SEEN) : SV_Position {
                seen = float4(instance.level, mul(instance.turn, float2(1, 10)), instance.lit);
                return float4(vertex.at, 0, 1);
            }
            float4 ps(nointerpolation float4 seen : SEEN) : SV_Target { return seen; }",
            with = [wgpu]
        );
    }
    use shader::vs::{Instance, Vertex};
    let vertices = [[-1.0, -1.0], [3.0, -1.0], [-1.0, 3.0]].map(|at| Vertex { at });
    let instance = Instance { level: -2, turn: [[1.0, 2.0], [3.0, 4.0]].into(), lit: true.into() };
    let buffers = [
        (Vertex::buffer_layout(VertexStepMode::Vertex), Vertex::slice_as_bytes(&vertices)),
        (Instance::buffer_layout(VertexStepMode::Instance), instance.as_bytes()),
    ];
    let modules = [&shader::vs::create_module(&GPU.device), &shader::ps::create_module(&GPU.device)];
    assert_eq!(draw(modules, &buffers), [[-2.0, 31.0, 42.0, 1.0]; 2]);
}

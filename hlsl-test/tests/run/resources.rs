//! Buffers, uniforms and images, as a test binds them.

use hlsl_test::{Address, Channel, Code, Compare, Image, Sampler, Shader};

use crate::assert_fault;

#[test]
fn uniforms_are_set_by_name_or_bound_as_a_block() {
    let shader = Shader::from_source(
        "cbuffer Frame { float3 sun; float time; };
        [[vk::constant_id(0)]] const int steps = 2;
        float f() { return (sun.z + time) * steps; } // here",
    );
    assert_eq!(shader.run().constants("Frame", &[0.0_f32, 0.0, 3.0, 4.0]).call("f", ()), Ok(14.0_f32));
    let run = shader.run().uniform("sun", [0.0_f32, 0.0, 1.0]).uniform("time", 2.0_f32).uniform("steps", 10);
    assert_eq!(run.call("f", ()), Ok(30.0_f32));
    let missing = shader.run().uniform("sun", [0.0_f32; 3]).call::<f32>("f", ()).unwrap_err();
    assert_fault(&missing, Code::Unbound, &["`time` has been given no value"]);
    let misspelt = shader.run().uniform("stepz", 10).call::<f32>("f", ()).unwrap_err();
    assert!(misspelt.to_string().contains("did you mean `steps`?"), "{misspelt}");
}

#[test]
fn a_buffer_of_the_wrong_stride_or_name_is_refused() {
    let shader =
        Shader::from_source("StructuredBuffer<float3> points; // here\nfloat f() { return points[1].x; } // here");
    assert_eq!(shader.run().buffer("points", &[[1.0_f32; 4], [2.0; 4]]).call("f", ()), Ok(2.0_f32));
    let tight = shader.run().buffer("points", &[[0.0_f32; 3]; 4]).call::<f32>("f", ()).unwrap_err();
    assert_fault(&tight, Code::TestSetup, &["16 bytes apart", "take 12"]);
    let misspelt = shader.run().buffer("pionts", &[0.0_f32; 8]).call::<f32>("f", ()).unwrap_err();
    assert_fault(&misspelt, Code::Unbound, &["something is bound to `pionts`"]);
}

#[test]
fn a_raw_address_is_aligned_and_within_the_buffer() {
    let shader = Shader::from_source("ByteAddressBuffer raw;\nuint2 f(uint at) { return raw.Load2(at); } // here");
    let load = |at: u32| shader.run().buffer("raw", &[1_u32, 2, 3]).call::<[u32; 2]>("f", (at,));
    assert_eq!(load(4), Ok([2, 3]));
    assert_fault(&load(2).unwrap_err(), Code::Misaligned, &[]);
    assert_fault(&load(8).unwrap_err(), Code::OutOfBounds, &["byte 12"]);
    assert_fault(&load(u32::MAX - 3).unwrap_err(), Code::OutOfBounds, &[]);
}

#[test]
fn an_append_buffer_counts_until_it_is_full() {
    let shader = Shader::from_source(
        "AppendStructuredBuffer<uint> odd;
        [numthreads(8, 1, 1)] void main(uint id : SV_DispatchThreadID) { if (id % 2) odd.Append(id); } // here",
    );
    let mut odd = [0_u32; 5];
    let mut count = 0;
    shader.run().counted_buffer("odd", &mut odd, &mut count).dispatch("main", [1, 1, 1]).unwrap();
    assert_eq!((odd, count), ([1, 3, 5, 7, 0], 4));
    let full = shader.run().counted_buffer("odd", &mut odd, &mut count).dispatch("main", [1, 1, 1]).unwrap_err();
    assert_fault(&full, Code::OutOfBounds, &[]);
}

#[test]
fn a_buffer_pointer_reaches_a_buffer_without_a_name() {
    let shader = Shader::from_source(
        "void bump(uint64_t at) { vk::RawBufferStore(at, vk::RawBufferLoad<uint>(at) + 1); } // here",
    );
    let mut words = [1_u32, 2];
    let mut address = 0;
    let run = shader.run().addressed_buffer(&mut words, &mut address);
    run.call::<()>("bump", (address + 4,)).unwrap();
    assert_eq!(words, [1, 3]);
    assert_fault(&shader.call::<()>("bump", (0_u64,)).unwrap_err(), Code::OutOfBounds, &["in no buffer"]);
}

#[test]
fn images_are_read_and_written_in_their_formats() {
    let shader = Shader::from_source(
        "Texture2D<float4> source; RWTexture2D<float4> halved;
        [numthreads(2, 2, 1)] void main(uint2 id : SV_DispatchThreadID) { halved[id] = source[id] / 2; } // here",
    );
    let source = Image::from_fn(2, 2, |x, y| [255 * x as u8, 100 * y as u8, 0, 255]);
    let mut halved = Image::<[u8; 4]>::zeroed(2, 2).channel(Channel::Srgb8);
    shader.run().texture("source", &source).image_mut("halved", &mut halved).dispatch("main", [1, 1, 1]).unwrap();
    assert_eq!(halved[(1, 0)], [188, 0, 0, 128]);
    let beyond = shader.run().texture("source", &source).image_mut("halved", &mut halved).dispatch("main", [2, 1, 1]);
    assert_fault(&beyond.unwrap_err(), Code::OutOfBounds, &["`source` has no texel (2, 0): its size is 2×2"]);
    let integers = shader.run().texture("source", &Image::<u32>::zeroed(2, 2)).dispatch("main", [1, 1, 1]);
    assert_fault(&integers.unwrap_err(), Code::TestSetup, &["holds integers"]);
}

#[test]
fn a_sampler_filters_addresses_and_compares() {
    let shader = Shader::from_source(
        "Texture1D<float> ramp; SamplerState state; SamplerComparisonState shadow;
        float at(float u, float level) { return ramp.SampleLevel(state, u, level); }
        float lit(float u, float depth) { return ramp.SampleCmpLevelZero(shadow, u, depth); }",
    );
    let ramp = Image::new(4, 1, [0.0_f32, 1.0, 2.0, 3.0]).level([10.0, 20.0]);
    let at = |sampler, u: f32, level: f32| {
        shader.run().texture("ramp", &ramp).sampler("state", sampler).call::<f32>("at", (u, level)).unwrap()
    };
    assert_eq!([at(Sampler::linear(), 0.5, 0.0), at(Sampler::linear(), 0.5, 0.5)], [1.5, 8.25]);
    let modes = [Address::Clamp, Address::Wrap, Address::Mirror, Address::MirrorOnce, Address::Border([9.0; 4])];
    assert_eq!(modes.map(|mode| at(Sampler::nearest().address(mode), -0.3, 0.0)), [0.0, 2.0, 1.0, 1.0, 9.0]);
    assert_eq!(modes.map(|mode| at(Sampler::nearest().address(mode), 1.3, 0.0)), [3.0, 1.0, 2.0, 3.0, 9.0]);
    let run = shader.run().texture("ramp", &ramp).sampler("shadow", Sampler::linear().compare(Compare::Less));
    assert_eq!(run.call("lit", (0.5625_f32, 1.5_f32)), Ok(0.75_f32));
}

#[test]
fn a_cube_is_filtered_across_its_edges() {
    let shader =
        Shader::from_source("vk::SampledTextureCUBE<float> sky; float at(float3 v) { return sky.SampleLevel(v, 0); }");
    let faces = Image::new(2, 2, (0..24).map(|texel| (texel / 4) as f32)).layers(6);
    let at = |direction: [f32; 3]| {
        shader.run().sampled_texture("sky", &faces, Sampler::linear()).call::<f32>("at", (direction,)).unwrap()
    };
    assert_eq!([at([0.0, -1.0, 0.0]), at([1.0, 0.0, 1.0]), at([1.0, 1.0, 1.0])], [3.0, 2.0, 2.0]);
}

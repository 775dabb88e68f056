//! Vertex structs with chosen formats, and with a base class.

use ash::vk::Format;
use glam::Vec3;
use hlsl_generated_tests::engine::draw::vs::{Skinned, VertexInput};
use hlsl_generated_tests::minted;

#[test]
fn a_format_decides_the_field_and_the_attribute() {
    let vertex = Skinned { position: Vec3::X, colour: [255_u8, 0, 0, 9], uv: [1.0, 0.5].into(), normal: 1023_u32 };
    assert_eq!(vertex.as_bytes()[12..], [255, 0, 0, 9, 0, 0x3c, 0, 0x38, 255, 3, 0, 0]);
    let attributes = Skinned::attribute_descriptions(0).map(|each| (each.offset, each.format));
    let expected = [
        (0, Format::R32G32B32_SFLOAT),
        (12, Format::R8G8B8A8_UNORM),
        (16, Format::R16G16_SFLOAT),
        (20, Format::A2B10G10R10_UNORM_PACK32),
    ];
    assert_eq!(attributes, expected);
    assert_eq!(minted::Skinned::ATTRIBUTES[1].format, Format::B8G8R8A8_UNORM.as_raw());
}

#[test]
fn an_exported_struct_that_a_vertex_shader_takes_is_the_vertex_struct() {
    let vertex: hlsl_generated_tests::engine::draw::Skinned = VertexInput::default();
    assert_eq!(vertex.as_bytes().len(), 24);
}

#[test]
#[expect(deprecated)]
fn a_derived_struct_keeps_the_name_of_its_base_as_an_alias() {
    let vertex: VertexInput = hlsl_generated_tests::engine::draw::Common { normal: 1, ..Skinned::default() };
    assert_eq!(vertex.normal, 1);
}

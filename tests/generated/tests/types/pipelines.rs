//! Entry points, vertex inputs and pipeline layouts.

use ash::vk::{self, DescriptorType, Format, ShaderStageFlags};
use hlsl_generated_tests::shaders::{buffers, mesh, sky};

use crate::float_at;

#[test]
fn an_entry_point_describes_itself() {
    assert_eq!((mesh::ps::ENTRY_POINT, mesh::ps::STAGE), (c"ps", mesh::vs::Stage::Pixel));
    assert_eq!((buffers::SPIRV, buffers::SPIRV[0]), (buffers::main::SPIRV, 0x0723_0203));
    assert_eq!((buffers::WORKGROUP_SIZE, buffers::dispatch_count([17, 4, 0])), ([8, 4, 1], [3, 1, 0]));
    assert_eq!(buffers::STAGE_FLAGS, ShaderStageFlags::COMPUTE);
}

#[test]
fn vertex_input_has_every_location_and_no_built_in() {
    let attributes =
        mesh::vs::VertexInput::attribute_descriptions(0).map(|each| (each.location, each.offset, each.format));
    let row = Format::R32G32B32A32_SFLOAT;
    let wanted =
        [(0, 0, Format::R32G32B32_SFLOAT), (1, 12, Format::R32G32_UINT), (2, 20, row), (3, 36, row), (4, 52, row)];
    assert_eq!((attributes, mesh::vs::VertexInput::STRIDE), (wanted, 68));
    assert_eq!(sky::vertex::VertexInput::ATTRIBUTES[0].semantic, "POSITION0");
}

#[test]
fn each_struct_parameter_can_be_a_buffer_of_its_own() {
    use mesh::vs::Instance;
    let placed = Instance { placement: glam::Affine3A::from_translation(glam::vec3(7.0, 8.0, 9.0)).into() };
    assert_eq!(
        Instance::attribute_descriptions(1).map(|each| (each.binding, each.location, each.offset)),
        [(1, 2, 0), (1, 3, 16), (1, 4, 32)]
    );
    assert_eq!(float_at(Instance::slice_as_bytes(&[Instance::default(), placed]), 48 + 16 + 12), 8.0);
    assert_eq!(mesh::vs::Vertex::binding_description(0, vk::VertexInputRate::VERTEX).stride, 20);
}

#[test]
fn a_files_layout_merges_its_stages() {
    let (vertex, pixel) = (ShaderStageFlags::VERTEX, ShaderStageFlags::FRAGMENT);
    let describe = |each: &vk::DescriptorSetLayoutBinding| (each.binding, each.descriptor_type, each.stage_flags);
    let sets: Vec<Vec<_>> = mesh::SET_LAYOUTS.iter().map(|set| set.iter().map(describe).collect()).collect();
    let material = vec![(0, DescriptorType::SAMPLED_IMAGE, pixel), (1, DescriptorType::SAMPLER, pixel)];
    assert_eq!(sets, [vec![(0, DescriptorType::UNIFORM_BUFFER, vertex | pixel)], vec![], material]);
    assert_eq!(mesh::vs::SET_LAYOUTS.len(), 1);
}

#[test]
fn push_constant_ranges_merge_only_where_they_overlap() {
    let (vertex, pixel) = (ShaderStageFlags::VERTEX, ShaderStageFlags::FRAGMENT);
    let describe = |ranges: &[vk::PushConstantRange]| -> Vec<_> {
        ranges.iter().map(|each| (each.stage_flags, each.offset, each.size)).collect()
    };
    assert_eq!(describe(mesh::PUSH_CONSTANT_RANGES), [(vertex | pixel, 0, size_of::<mesh::Draw>() as u32)]);
    assert_eq!(describe(sky::PUSH_CONSTANT_RANGES), [(vertex, 0, 8), (pixel, 16, 16)]);
}

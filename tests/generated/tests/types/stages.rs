//! Ray-tracing and mesh pipelines.

use std::mem::offset_of;

use ash::vk::{DescriptorType, ShaderStageFlags};
use hlsl_generated_tests::shaders::stages::{grass, rays};

#[test]
fn each_ray_tracing_stage_has_a_module_and_all_share_a_layout() {
    let stages = [ShaderStageFlags::RAYGEN_KHR, ShaderStageFlags::CLOSEST_HIT_KHR, ShaderStageFlags::MISS_KHR];
    assert_eq!([rays::trace::STAGE_FLAGS, rays::shade::STAGE_FLAGS, rays::sky::STAGE_FLAGS], stages);
    assert!(rays::sky::EXTENSIONS.contains(&"SPV_KHR_ray_tracing"));
    let layout: Vec<_> = rays::SET_LAYOUTS[0].iter().map(|each| (each.descriptor_type, each.stage_flags)).collect();
    let types = [DescriptorType::ACCELERATION_STRUCTURE_KHR, DescriptorType::STORAGE_IMAGE];
    assert_eq!(layout, types.map(|ty| (ty, ShaderStageFlags::RAYGEN_KHR)));
}

#[test]
fn a_shader_record_has_a_struct() {
    use rays::{Finish, Surface};
    let record: rays::bindings::surface::Contents = Surface { finish: Finish::Mirror, ..Default::default() };
    assert_eq!((record.as_bytes()[12], offset_of!(Surface, vertices), size_of::<Surface>()), (1, 16, 32));
}

#[test]
fn amplification_and_mesh_shaders_are_found_by_what_they_do() {
    assert_eq!((grass::cull::STAGE, grass::cull::WORKGROUP_SIZE), (grass::cull::Stage::Amplification, [32, 1, 1]));
    assert_eq!((grass::grow::STAGE, grass::paint::STAGE), (grass::grow::Stage::Mesh, grass::paint::Stage::Pixel));
    assert_eq!(grass::SET_LAYOUTS[0][0].stage_flags, ShaderStageFlags::TASK_EXT | ShaderStageFlags::MESH_EXT);
}

//! The pipeline and its descriptor sets, made from the generated descriptions.

use ash::vk;

use crate::shaders::cube::{self, ps, vs};
use crate::{Result, scene};

pub struct Pipeline {
    pub handle: vk::Pipeline,
    pub layout: vk::PipelineLayout,
    pub sets: Vec<vk::DescriptorSet>,
}

impl Pipeline {
    /// The pipeline that draws into `area` of one target of this format.
    pub fn new(device: &ash::Device, format: vk::Format, area: vk::Rect2D) -> Result<Self> {
        let (layout, sets) = layout_and_sets(device)?;
        let constants = scene::specialization();
        let specialization = constants.info();
        let mut stages = Vec::new();
        for (words, name, stage) in
            [(vs::SPIRV, vs::ENTRY_POINT, vs::STAGE_FLAGS), (ps::SPIRV, ps::ENTRY_POINT, ps::STAGE_FLAGS)]
        {
            // SAFETY: the words are a valid module.
            let module =
                unsafe { device.create_shader_module(&vk::ShaderModuleCreateInfo::default().code(words), None)? };
            stages.push(
                vk::PipelineShaderStageCreateInfo::default()
                    .module(module)
                    .name(name)
                    .stage(stage)
                    .specialization_info(&specialization),
            );
        }
        let buffers = [vs::Vertex::binding_description(0, vk::VertexInputRate::VERTEX)];
        let attributes = vs::Vertex::attribute_descriptions(0);
        let input = vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(&buffers)
            .vertex_attribute_descriptions(&attributes);

        let assembly =
            vk::PipelineInputAssemblyStateCreateInfo::default().topology(vk::PrimitiveTopology::TRIANGLE_LIST);
        let viewports =
            [vk::Viewport::default().width(area.extent.width as f32).height(area.extent.height as f32).max_depth(1.0)];
        let scissors = [area];
        let viewport = vk::PipelineViewportStateCreateInfo::default().viewports(&viewports).scissors(&scissors);
        // The cubes are convex and apart, so culling does the work of a depth buffer.
        let raster =
            vk::PipelineRasterizationStateCreateInfo::default().cull_mode(vk::CullModeFlags::BACK).line_width(1.0);
        let samples =
            vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(vk::SampleCountFlags::TYPE_1);
        let targets =
            [vk::PipelineColorBlendAttachmentState::default().color_write_mask(vk::ColorComponentFlags::RGBA)];
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&targets);
        let formats = [format];
        let mut rendering = vk::PipelineRenderingCreateInfo::default().color_attachment_formats(&formats);
        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(&stages)
            .layout(layout)
            .vertex_input_state(&input)
            .input_assembly_state(&assembly)
            .viewport_state(&viewport)
            .rasterization_state(&raster)
            .multisample_state(&samples)
            .color_blend_state(&blend)
            .push_next(&mut rendering);
        // SAFETY: every structure outlives the call.
        let pipelines = unsafe { device.create_graphics_pipelines(vk::PipelineCache::null(), &[info], None) };
        Ok(Self { handle: pipelines.map_err(|(_, why)| why)?[0], layout, sets })
    }

    /// Points one binding of a descriptor set at the whole of `buffer`.
    pub fn bind_buffer(
        &self,
        device: &ash::Device,
        set: u32,
        binding: u32,
        ty: vk::DescriptorType,
        buffer: vk::Buffer,
    ) {
        let buffers = [vk::DescriptorBufferInfo::default().buffer(buffer).range(vk::WHOLE_SIZE)];
        let write = vk::WriteDescriptorSet::default().dst_set(self.sets[set as usize]).dst_binding(binding);
        // SAFETY: nothing uses the set yet.
        unsafe { device.update_descriptor_sets(&[write.descriptor_type(ty).buffer_info(&buffers)], &[]) };
    }
}

fn layout_and_sets(device: &ash::Device) -> Result<(vk::PipelineLayout, Vec<vk::DescriptorSet>)> {
    let bindings = cube::SET_LAYOUTS.iter().copied().flatten();
    let sizes: Vec<_> = bindings
        .map(|each| vk::DescriptorPoolSize { ty: each.descriptor_type, descriptor_count: each.descriptor_count })
        .collect();
    // SAFETY: every structure outlives the call that reads it.
    unsafe {
        let mut layouts = Vec::new();
        for bindings in cube::SET_LAYOUTS {
            layouts.push(device.create_descriptor_set_layout(
                &vk::DescriptorSetLayoutCreateInfo::default().bindings(bindings),
                None,
            )?);
        }
        let info = vk::PipelineLayoutCreateInfo::default()
            .set_layouts(&layouts)
            .push_constant_ranges(cube::PUSH_CONSTANT_RANGES);
        let pool = vk::DescriptorPoolCreateInfo::default().max_sets(layouts.len() as u32).pool_sizes(&sizes);
        let sets =
            vk::DescriptorSetAllocateInfo::default().descriptor_pool(device.create_descriptor_pool(&pool, None)?);
        Ok((device.create_pipeline_layout(&info, None)?, device.allocate_descriptor_sets(&sets.set_layouts(&layouts))?))
    }
}

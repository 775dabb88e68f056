//! The render pass, the graphics pipeline and the draw command of a job.

use ash::vk;

use super::memory::{Allocation, LAYOUT};
use super::run::Recording;
use super::{Attribute, Draw, MemoryId, Texture};
use crate::Result;

/// Records `draw`, with a render pass and a pipeline of its own.
pub(super) fn record(
    recording: &mut Recording<'_>,
    draw: &Draw,
    stages: &[vk::PipelineShaderStageCreateInfo<'_>],
    layout: vk::PipelineLayout,
    allocations: &[Allocation],
) -> Result<()> {
    let vk = recording.vk;
    let commands = recording.commands;
    let attachments: Vec<_> = [&draw.targets[..], &draw.input_attachments, &[draw.depth]].concat();
    let texture = |&memory: &MemoryId| Ok(allocations[memory].image.ok_or("an attachment is not an image")?.texture);
    let textures: Vec<_> = attachments.iter().map(texture).collect::<Result<_>>()?;
    let Texture { extent: [width, height, _], layers, .. } = texture(&draw.depth)?;
    let area = vk::Rect2D::from(vk::Extent2D { width, height });

    let pass = create_pass(recording, draw, &textures)?;
    let pipeline = create_pipeline(recording, draw, stages, layout, pass, area)?;
    let views: Vec<_> = attachments.iter().map(|&memory| allocations[memory].image_view).collect();
    let info = vk::FramebufferCreateInfo::default().render_pass(pass).attachments(&views);
    // SAFETY: see `Recording`.
    unsafe {
        let framebuffer = vk.create_framebuffer(&info.width(width).height(height).layers(layers), None)?;
        recording.own(framebuffer, ash::Device::destroy_framebuffer);
        let begin = vk::RenderPassBeginInfo::default().render_pass(pass).framebuffer(framebuffer).render_area(area);
        vk.cmd_begin_render_pass(commands, &begin, vk::SubpassContents::INLINE);
        vk.cmd_bind_pipeline(commands, vk::PipelineBindPoint::GRAPHICS, pipeline);
        for attribute in &draw.attributes {
            vk.cmd_bind_vertex_buffers(commands, attribute.location, &[allocations[attribute.memory].buffer], &[0]);
        }
        if stages.iter().any(|stage| stage.stage == vk::ShaderStageFlags::MESH_EXT) {
            let [x, y, z] = draw.groups;
            recording.device.mesh.cmd_draw_mesh_tasks(commands, x, y, z);
        } else {
            let vertices = &draw.vertices;
            let instances = &draw.instances;
            vk.cmd_draw(commands, vertices.len() as u32, instances.len() as u32, vertices.start, instances.start);
        }
        vk.cmd_end_render_pass(commands);
    }
    Ok(())
}

/// `textures` are the colour targets, then the input attachments, then the depth buffer.
fn create_pass(recording: &mut Recording<'_>, draw: &Draw, textures: &[Texture]) -> Result<vk::RenderPass> {
    let describe = |texture: &Texture| {
        vk::AttachmentDescription::default()
            .format(texture.format)
            .samples(vk::SampleCountFlags::TYPE_1)
            .load_op(vk::AttachmentLoadOp::LOAD)
            .store_op(vk::AttachmentStoreOp::STORE)
            .initial_layout(LAYOUT)
            .final_layout(LAYOUT)
    };
    let descriptions: Vec<_> = textures.iter().map(describe).collect();
    let references: Vec<_> =
        (0..textures.len() as u32).map(|attachment| vk::AttachmentReference { attachment, layout: LAYOUT }).collect();
    let (targets, rest) = references.split_at(draw.targets.len());
    let (inputs, depth) = rest.split_at(draw.input_attachments.len());
    let subpass = vk::SubpassDescription::default().color_attachments(targets).input_attachments(inputs);
    let subpasses = [subpass.depth_stencil_attachment(&depth[0])];
    let info = vk::RenderPassCreateInfo::default().attachments(&descriptions).subpasses(&subpasses);
    // SAFETY: see `Recording`.
    let pass = unsafe { recording.vk.create_render_pass(&info, None)? };
    Ok(recording.own(pass, ash::Device::destroy_render_pass))
}

fn create_pipeline(
    recording: &mut Recording<'_>,
    draw: &Draw,
    stages: &[vk::PipelineShaderStageCreateInfo<'_>],
    layout: vk::PipelineLayout,
    pass: vk::RenderPass,
    area: vk::Rect2D,
) -> Result<vk::Pipeline> {
    // Each location has a vertex binding of the same number.
    let mut buffers = Vec::new();
    let mut attributes = Vec::new();
    for attribute in &draw.attributes {
        let &Attribute { location, format, offset, stride, .. } = attribute;
        buffers.push(vk::VertexInputBindingDescription::default().binding(location).stride(stride));
        attributes.push(vk::VertexInputAttributeDescription { location, binding: location, format, offset });
    }
    let vertex_input = vk::PipelineVertexInputStateCreateInfo::default()
        .vertex_binding_descriptions(&buffers)
        .vertex_attribute_descriptions(&attributes);
    let assembly = vk::PipelineInputAssemblyStateCreateInfo::default().topology(draw.topology);
    let tessellation = vk::PipelineTessellationStateCreateInfo::default().patch_control_points(draw.control_points);
    let width = area.extent.width as f32;
    let height = area.extent.height as f32;
    let viewports = [vk::Viewport::default().width(width).height(height).max_depth(1.0)];
    let scissors = [area];
    let viewport = vk::PipelineViewportStateCreateInfo::default().viewports(&viewports).scissors(&scissors);
    let raster = vk::PipelineRasterizationStateCreateInfo::default().front_face(vk::FrontFace::CLOCKWISE);
    let raster = raster.line_width(1.0);
    let samples = vk::PipelineMultisampleStateCreateInfo::default().rasterization_samples(vk::SampleCountFlags::TYPE_1);
    let depth = vk::PipelineDepthStencilStateCreateInfo::default().depth_compare_op(vk::CompareOp::ALWAYS);
    let depth = depth.depth_test_enable(true).depth_write_enable(true);
    let overwrite = vk::PipelineColorBlendAttachmentState::default().color_write_mask(vk::ColorComponentFlags::RGBA);
    let targets = vec![overwrite; draw.targets.len()];
    let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&targets);
    let info = vk::GraphicsPipelineCreateInfo::default()
        .stages(stages)
        .vertex_input_state(&vertex_input)
        .input_assembly_state(&assembly)
        .tessellation_state(&tessellation)
        .viewport_state(&viewport)
        .rasterization_state(&raster)
        .multisample_state(&samples)
        .depth_stencil_state(&depth)
        .color_blend_state(&blend)
        .layout(layout)
        .render_pass(pass);
    // SAFETY: see `Recording`.
    let pipelines = unsafe { recording.vk.create_graphics_pipelines(vk::PipelineCache::null(), &[info], None) };
    Ok(recording.own(pipelines.map_err(|(_, why)| why)?[0], ash::Device::destroy_pipeline))
}

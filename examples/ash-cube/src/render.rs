//! Uploads the scene, draws it and encodes the picture.

use ash::vk::{self, BufferUsageFlags as Usage, ImageLayout};

use crate::gpu::Gpu;
use crate::pipeline::Pipeline;
use crate::shaders::cube::bindings::{Scene, palette};
use crate::shaders::cube::{self, vs::Vertex};
use crate::{Result, scene};

const FORMAT: vk::Format = vk::Format::R8G8B8A8_UNORM;
const AREA: vk::Rect2D = vk::Rect2D {
    offset: vk::Offset2D { x: 0, y: 0 },
    extent: vk::Extent2D { width: scene::SIZE[0], height: scene::SIZE[1] },
};

/// The picture as a PNG file, drawn by a device of the given kind, or by any.
pub fn render_png(kind: Option<vk::PhysicalDeviceType>) -> Result<Vec<u8>> {
    let gpu = Gpu::open(kind)?;
    let pipeline = Pipeline::new(&gpu.device, FORMAT, AREA)?;
    let constants = gpu.buffer(Usage::UNIFORM_BUFFER, scene::scene().as_bytes())?;
    pipeline.bind_buffer(&gpu.device, Scene::SET, Scene::BINDING, Scene::DESCRIPTOR_TYPE, constants.handle);
    let colours =
        gpu.buffer(Usage::STORAGE_BUFFER, palette::as_bytes(&scene::FACES.map(|(_, colour)| colour.into())))?;
    pipeline.bind_buffer(&gpu.device, palette::SET, palette::BINDING, palette::DESCRIPTOR_TYPE, colours.handle);

    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, AREA.extent.width, AREA.extent.height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header()?.write_image_data(&draw(&gpu, &pipeline)?)?;
    Ok(file)
}

fn draw(gpu: &Gpu, pipeline: &Pipeline) -> Result<Vec<u8>> {
    let device = &gpu.device;
    let vertices = scene::vertices();
    let vertex_buffer = gpu.buffer(Usage::VERTEX_BUFFER, Vertex::slice_as_bytes(&vertices))?;
    let pixels = gpu.buffer(Usage::TRANSFER_DST, &vec![0; (4 * AREA.extent.width * AREA.extent.height) as usize])?;
    let (image, view) = gpu.target(FORMAT, AREA.extent)?;
    let clear = vk::ClearValue { color: vk::ClearColorValue { float32: scene::BACKGROUND } };
    let target = vk::RenderingAttachmentInfo::default().image_view(view).image_layout(ImageLayout::GENERAL);
    let targets = [target.load_op(vk::AttachmentLoadOp::CLEAR).clear_value(clear)];
    let layer = vk::ImageSubresourceLayers::default().aspect_mask(vk::ImageAspectFlags::COLOR).layer_count(1);
    let copy = vk::BufferImageCopy::default().image_subresource(layer).image_extent(AREA.extent.into());

    // SAFETY: every object outlives the submission.
    gpu.submit(|commands| unsafe {
        gpu.barrier(commands, image, ImageLayout::UNDEFINED, ImageLayout::GENERAL);
        device.cmd_begin_rendering(
            commands,
            &vk::RenderingInfo::default().render_area(AREA).layer_count(1).color_attachments(&targets),
        );
        device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::GRAPHICS, pipeline.handle);
        device.cmd_bind_descriptor_sets(
            commands,
            vk::PipelineBindPoint::GRAPHICS,
            pipeline.layout,
            0,
            &pipeline.sets,
            &[],
        );
        device.cmd_bind_vertex_buffers(commands, 0, &[vertex_buffer.handle], &[0]);
        for object in scene::objects() {
            let range = cube::PUSH_CONSTANT_RANGES[0];
            device.cmd_push_constants(commands, pipeline.layout, range.stage_flags, range.offset, object.as_bytes());
            device.cmd_draw(commands, vertices.len() as u32, 1, 0, 0);
        }
        device.cmd_end_rendering(commands);
        gpu.barrier(commands, image, ImageLayout::GENERAL, ImageLayout::GENERAL);
        device.cmd_copy_image_to_buffer(commands, image, ImageLayout::GENERAL, pixels.handle, &[copy]);
        gpu.barrier(commands, image, ImageLayout::GENERAL, ImageLayout::GENERAL);
    })?;
    // SAFETY: the device is idle, and the memory is mapped.
    Ok(unsafe { &*pixels.bytes }.to_vec())
}

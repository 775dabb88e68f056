//! The device of most tests, and work for it. wgpu panics on any module or layout that it refuses.

use std::sync::LazyLock;

use wgpu::{Features, TextureFormat, TextureUsages};
use wgpu_offscreen::Gpu;

pub static GPU: LazyLock<Gpu> = LazyLock::new(|| {
    let features = Features::SUBGROUP | Features::IMMEDIATES | Features::FLOAT32_FILTERABLE;
    Gpu::software(features | Features::SHADER_F16 | Features::SHADER_I16).expect("a software device is installed")
});

/// Another device of the same adapter, which has no more than is asked for.
pub fn with_only(required_features: Features, required_limits: wgpu::Limits) -> Gpu {
    let wanted = wgpu::DeviceDescriptor { required_features, required_limits, ..Default::default() };
    let (device, queue) = pollster::block_on(GPU.adapter.request_device(&wanted)).unwrap();
    Gpu { adapter: GPU.adapter.clone(), device, queue }
}

pub fn bytes(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn floats(bytes: &[u8]) -> Vec<f32> {
    bytes.as_chunks().0.iter().map(|word| f32::from_le_bytes(*word)).collect()
}

/// A uniform and storage buffer.
pub fn buffer(contents: &[u8]) -> wgpu::Buffer {
    GPU.buffer(wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::STORAGE, contents)
}

/// A buffer of the floats 0, 1, 2, …, so that a value that is read tells where it was read from.
pub fn counting(length: u16) -> wgpu::Buffer {
    buffer(&bytes(&Vec::from_iter((0..length).map(f32::from))))
}

pub fn read(buffer: &wgpu::Buffer) -> Vec<f32> {
    floats(&GPU.read_buffer(buffer).unwrap())
}

/// A sampled texture of one channel, whose texels are 0, 1, 2, …
pub fn counting_texture([width, height, layers]: [u32; 3]) -> wgpu::TextureView {
    let mut description =
        Gpu::describe_texture([width, height], TextureFormat::R32Float, TextureUsages::TEXTURE_BINDING);
    description.size.depth_or_array_layers = layers;
    GPU.texture(&description, &bytes(&Vec::from_iter((0..width * height * layers).map(|at| at as f32))))
}

/// A texture that starts as zeros, and that [`read_texture`] can read.
pub fn blank_texture(size: [u32; 2], format: TextureFormat, usage: TextureUsages) -> wgpu::TextureView {
    GPU.texture(&Gpu::describe_texture(size, format, usage | TextureUsages::COPY_SRC), &[])
}

pub fn read_texture(view: &wgpu::TextureView) -> Vec<f32> {
    floats(&GPU.read_texture(view.texture()).unwrap())
}

/// Without a `layout`, wgpu derives one from the module.
pub fn compute_pipeline(
    module: &wgpu::ShaderModule,
    layout: Option<&wgpu::PipelineLayout>,
    constants: &[(&str, f64)],
) -> wgpu::ComputePipeline {
    GPU.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout,
        module,
        entry_point: None,
        compilation_options: wgpu::PipelineCompilationOptions { constants, ..Default::default() },
        cache: None,
    })
}

/// Runs one workgroup, with what `bind` sets.
pub fn dispatch(pipeline: &wgpu::ComputePipeline, bind: impl FnOnce(&mut wgpu::ComputePass<'_>)) {
    GPU.submit(|encoder| {
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(pipeline);
        bind(&mut pass);
        pass.dispatch_workgroups(1, 1, 1);
    });
}

/// Draws one triangle into a column of two pixels, and returns them from the top.
pub fn draw(
    [vertex, pixel]: [&wgpu::ShaderModule; 2],
    buffers: &[(wgpu::VertexBufferLayout<'_>, &[u8])],
) -> [[f32; 4]; 2] {
    let view = &blank_texture([1, 2], TextureFormat::Rgba32Float, TextureUsages::RENDER_ATTACHMENT);
    let layouts: Vec<_> = buffers.iter().map(|(layout, _)| Some(layout.clone())).collect();
    let pipeline = GPU.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module: vertex,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &layouts,
        },
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module: pixel,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(TextureFormat::Rgba32Float.into())],
        }),
        multiview_mask: None,
        cache: None,
    });
    GPU.submit(|encoder| {
        let ops = Default::default();
        let target = [Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })];
        let mut pass =
            encoder.begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments: &target, ..Default::default() });
        pass.set_pipeline(&pipeline);
        for (slot, (_, contents)) in (0..).zip(buffers) {
            pass.set_vertex_buffer(slot, GPU.buffer(wgpu::BufferUsages::VERTEX, contents).slice(..));
        }
        pass.draw(0..3, 0..1);
    });
    read_texture(view).as_chunks().0.try_into().unwrap()
}

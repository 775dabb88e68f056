//! Binds the scene's resources, and draws it: first from the sun, then from the camera.

use wgpu::{AddressMode, BufferUsages, TextureUsages};
use wgpu_offscreen::{Gpu, Picture, Result};

use crate::pipelines::{DEPTH, Layouts, Modules, Pipelines, SAMPLES};
use crate::shaders::lit::{self, vs::Vertex};
use crate::shaders::shadow;
use crate::{maps, scene};

const SHADOW_SIZE: [u32; 2] = [1024; 2];

/// Draws the scene to textures of one size and format.
pub struct Renderer {
    modules: Modules,
    layouts: Layouts,
    pipelines: Pipelines,
    frame: wgpu::Buffer,
    shadow_map: wgpu::TextureView,
    sun_group: wgpu::BindGroup,
    frame_group: wgpu::BindGroup,
    objects: Vec<Object>,
    colour: wgpu::TextureView,
    depth: wgpu::TextureView,
}

struct Object {
    vertices: wgpu::Buffer,
    count: u32,
    material: wgpu::BindGroup,
}

/// Draws the scene once, after `prepare` has had the renderer.
pub fn render_picture(gpu: &Gpu, prepare: impl FnOnce(&mut Renderer)) -> Result<Picture> {
    let format = wgpu::TextureFormat::Rgba8UnormSrgb;
    let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
    let target = gpu.texture(&Gpu::describe_texture(scene::SIZE, format, usage), &[]);
    let mut renderer = Renderer::new(gpu, scene::SIZE, format);
    prepare(&mut renderer);
    renderer.draw(gpu, &scene::frame(scene::SIZE, 0.0), &target);
    gpu.read_picture(target.texture())
}

impl Renderer {
    /// Uploads the scene, and makes its pipelines.
    pub fn new(gpu: &Gpu, size: [u32; 2], format: wgpu::TextureFormat) -> Self {
        let device = &gpu.device;
        let modules = Modules::new(device);
        let layouts = Layouts::new(device);
        let frame = gpu.buffer(BufferUsages::UNIFORM, lit::Frame::default().as_bytes());
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        let shadow_map = gpu.texture(&Gpu::describe_texture(SHADOW_SIZE, DEPTH, usage), &[]);
        let compare = Some(wgpu::CompareFunction::LessEqual);
        let shadow_sampler =
            &device.create_sampler(&wgpu::SamplerDescriptor { compare, ..smooth(AddressMode::ClampToEdge) });

        let sun_group = shadow::bind_groups::Group0 { Frame: frame.as_entire_buffer_binding() };
        let frame_group = lit::bind_groups::Group0 {
            Frame: frame.as_entire_buffer_binding(),
            shadow_map: &shadow_map,
            shadow_sampler,
        };
        Self {
            sun_group: sun_group.create(device, &layouts.sun),
            frame_group: frame_group.create(device, &layouts.frame),
            objects: scene::objects().iter().map(|object| Object::new(gpu, object, &layouts)).collect(),
            pipelines: Pipelines::new(device, &modules, &layouts, format),
            colour: multisampled(gpu, size, format),
            depth: multisampled(gpu, size, DEPTH),
            modules,
            layouts,
            frame,
            shadow_map,
        }
    }

    /// Prepares for targets of another size.
    pub fn resize(&mut self, gpu: &Gpu, size: [u32; 2]) {
        self.colour = multisampled(gpu, size, self.colour.texture().format());
        self.depth = multisampled(gpu, size, DEPTH);
    }

    /// Swaps in new code for some entry points, each named as its Rust module is, such as `lit::ps`.
    pub fn reload(&mut self, gpu: &Gpu, modules: Vec<(String, wgpu::ShaderSource<'_>)>) {
        for (name, source) in modules {
            self.modules.replace(&gpu.device, &name, source);
        }
        self.pipelines = Pipelines::new(&gpu.device, &self.modules, &self.layouts, self.colour.texture().format());
    }

    /// Draws one frame into `target`.
    pub fn draw(&self, gpu: &Gpu, frame: &lit::Frame, target: &wgpu::TextureView) {
        gpu.queue.write_buffer(&self.frame, 0, frame.as_bytes());
        let [r, g, b] = lit::HAZE.map(f64::from);
        let load = wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 });
        let ops = wgpu::Operations { load, store: wgpu::StoreOp::Discard };
        let colour = wgpu::RenderPassColorAttachment {
            view: &self.colour,
            depth_slice: None,
            resolve_target: Some(target),
            ops,
        };
        gpu.submit(|encoder| {
            let mut pass = begin(encoder, &[], &self.shadow_map);
            pass.set_pipeline(&self.pipelines.shadow);
            pass.set_bind_group(shadow::bind_groups::Group0::INDEX, &self.sun_group, &[]);
            for object in &self.objects {
                object.draw(&mut pass);
            }
            drop(pass);

            let mut pass = begin(encoder, &[Some(colour)], &self.depth);
            pass.set_pipeline(&self.pipelines.lit);
            pass.set_bind_group(lit::bind_groups::Group0::INDEX, &self.frame_group, &[]);
            for object in &self.objects {
                pass.set_bind_group(lit::bind_groups::Group1::INDEX, &object.material, &[]);
                object.draw(&mut pass);
            }
        });
    }
}

impl Object {
    fn new(gpu: &Gpu, object: &scene::Object, layouts: &Layouts) -> Self {
        let material = gpu.buffer(BufferUsages::UNIFORM, object.material.as_bytes());
        let [colour_map, relief_map] = &maps::create(gpu, object.pattern);
        let map_sampler = &gpu.device.create_sampler(&smooth(AddressMode::Repeat));
        let group = lit::bind_groups::Group1 {
            Material: material.as_entire_buffer_binding(),
            colour_map,
            relief_map,
            map_sampler,
        };
        Self {
            vertices: gpu.buffer(BufferUsages::VERTEX, Vertex::slice_as_bytes(&object.vertices)),
            count: object.vertices.len() as u32,
            material: group.create(&gpu.device, &layouts.material),
        }
    }

    fn draw(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.draw(0..self.count, 0..1);
    }
}

fn smooth(edge: AddressMode) -> wgpu::SamplerDescriptor<'static> {
    wgpu::SamplerDescriptor {
        address_mode_u: edge,
        address_mode_v: edge,
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        ..Default::default()
    }
}

fn multisampled(gpu: &Gpu, size: [u32; 2], format: wgpu::TextureFormat) -> wgpu::TextureView {
    let single = Gpu::describe_texture(size, format, TextureUsages::RENDER_ATTACHMENT);
    gpu.texture(&wgpu::TextureDescriptor { sample_count: SAMPLES, ..single }, &[])
}

fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    color_attachments: &[Option<wgpu::RenderPassColorAttachment<'_>>],
    view: &wgpu::TextureView,
) -> wgpu::RenderPass<'a> {
    let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Store });
    let depth_stencil_attachment = Some(wgpu::RenderPassDepthStencilAttachment { view, depth_ops, stencil_ops: None });
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments,
        depth_stencil_attachment,
        ..Default::default()
    })
}

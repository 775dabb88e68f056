//! The two pipelines, which can be made again from edited shaders.

use crate::shaders::lit::{self, vs::Vertex};
use crate::shaders::shadow;

pub const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
pub const SAMPLES: u32 = 4;

pub struct Modules {
    shadow: wgpu::ShaderModule,
    vertex: wgpu::ShaderModule,
    pixel: wgpu::ShaderModule,
}

pub struct Layouts {
    pub sun: wgpu::BindGroupLayout,
    pub frame: wgpu::BindGroupLayout,
    pub material: wgpu::BindGroupLayout,
}

pub struct Pipelines {
    pub shadow: wgpu::RenderPipeline,
    pub lit: wgpu::RenderPipeline,
}

impl Modules {
    /// The modules that were compiled with the program.
    pub fn new(device: &wgpu::Device) -> Self {
        let vertex = lit::vs::create_module(device);
        let pixel = lit::ps::create_module(device);
        Self { shadow: shadow::create_module(device), vertex, pixel }
    }

    /// Swaps in new code for the entry point `name`, such as `lit::ps`.
    pub fn replace(&mut self, device: &wgpu::Device, name: &str, source: wgpu::ShaderSource<'_>) {
        let module = match name {
            "shadow::vs" => &mut self.shadow,
            "lit::vs" => &mut self.vertex,
            "lit::ps" => &mut self.pixel,
            _ => return,
        };
        *module = device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(name), source });
    }
}

impl Layouts {
    /// The generated layout of each bind group.
    pub fn new(device: &wgpu::Device) -> Self {
        Self {
            sun: shadow::bind_groups::Group0::create_layout(device),
            frame: lit::bind_groups::Group0::create_layout(device),
            material: lit::bind_groups::Group1::create_layout(device),
        }
    }
}

impl Pipelines {
    /// The pipelines for a colour target of this format.
    pub fn new(device: &wgpu::Device, modules: &Modules, layouts: &Layouts, format: wgpu::TextureFormat) -> Self {
        let buffers = &[Some(Vertex::buffer_layout(wgpu::VertexStepMode::Vertex))];
        let vertex =
            |module| wgpu::VertexState { module, entry_point: None, compilation_options: Default::default(), buffers };
        let depth_only = wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&shadow::create_pipeline_layout(device, &layouts.sun)),
            vertex: vertex(&modules.shadow),
            primitive: wgpu::PrimitiveState { cull_mode: Some(wgpu::Face::Back), ..Default::default() },
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::Less),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            fragment: None,
            multiview_mask: None,
            cache: None,
        };
        let shadow = device.create_render_pipeline(&depth_only);
        let lit = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            layout: Some(&lit::create_pipeline_layout(device, &layouts.frame, &layouts.material)),
            vertex: vertex(&modules.vertex),
            multisample: wgpu::MultisampleState { count: SAMPLES, ..Default::default() },
            fragment: Some(wgpu::FragmentState {
                module: &modules.pixel,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some(format.into())],
            }),
            ..depth_only
        });
        Self { shadow, lit }
    }
}

//! Two galaxies pass each other, in four compute shaders that share one bind group.

pub mod start;

/// The generated code.
pub mod shader {
    hlsl_macros::include_hlsl!("galaxies.hlsl", target = "wgpu", with = [wgpu]);
}

use shader::bind_groups::Group0;
use shader::{Body, bindings, develop, expose, move_cores, move_stars};
use wgpu::{BufferUsages, TextureUsages};
use wgpu_offscreen::{Gpu, Picture, Result};

/// Runs `steps` steps, and returns the stars and a picture of them.
pub fn simulate(gpu: &Gpu, steps: u32) -> Result<(Vec<Body>, Picture)> {
    let settings = start::settings();
    let cores = start::cores();
    let mut stars = start::stars();
    let [width, height] = settings.picture_size;
    let settings_buffer = gpu.buffer(BufferUsages::UNIFORM, settings.as_bytes());
    let core_buffer = gpu.buffer(BufferUsages::STORAGE, bindings::cores::as_bytes(&cores));
    let star_buffer = gpu.buffer(BufferUsages::STORAGE, bindings::stars::as_bytes(&stars));
    let film = gpu.buffer(BufferUsages::STORAGE, &vec![0; (width * height * bindings::film::STRIDE) as usize]);
    let usage = TextureUsages::STORAGE_BINDING | TextureUsages::COPY_SRC;
    let picture = gpu.texture(&Gpu::describe_texture([width, height], wgpu::TextureFormat::Rgba8Unorm, usage), &[]);

    let device = &gpu.device;
    let group_layout = Group0::create_layout(device);
    let group = Group0 {
        Settings: settings_buffer.as_entire_buffer_binding(),
        cores: core_buffer.as_entire_buffer_binding(),
        stars: star_buffer.as_entire_buffer_binding(),
        film: film.as_entire_buffer_binding(),
        picture: &picture,
    };
    let group = group.create(device, &group_layout);
    let layout = shader::create_pipeline_layout(device, &group_layout);

    let each_star = [stars.len() as u32, 1, 1];
    let step = [
        (pipeline(device, &layout, &move_stars::create_module(device)), move_stars::dispatch_count(each_star)),
        (pipeline(device, &layout, &move_cores::create_module(device)), [1; 3]),
    ];
    let photograph = [
        (pipeline(device, &layout, &expose::create_module(device)), expose::dispatch_count(each_star)),
        (pipeline(device, &layout, &develop::create_module(device)), develop::dispatch_count([width, height, 1])),
    ];
    gpu.submit(|encoder| {
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_bind_group(Group0::INDEX, &group, &[]);
        for (pipeline, [x, y, z]) in (0..steps).flat_map(|_| &step).chain(&photograph) {
            pass.set_pipeline(pipeline);
            pass.dispatch_workgroups(*x, *y, *z);
        }
    });

    bindings::stars::as_bytes_mut(&mut stars).copy_from_slice(&gpu.read_buffer(&star_buffer)?);
    Ok((stars, gpu.read_picture(picture.texture())?))
}

fn pipeline(
    device: &wgpu::Device,
    layout: &wgpu::PipelineLayout,
    module: &wgpu::ShaderModule,
) -> wgpu::ComputePipeline {
    device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: Some(layout),
        module,
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    })
}

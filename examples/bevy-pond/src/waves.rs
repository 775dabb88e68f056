//! A compute pass that writes the water's surface to a texture, before the cameras draw.

use bevy::core_pipeline::schedule::camera_driver;
use bevy::prelude::*;
use bevy::render::extract_resource::{ExtractResource, ExtractResourcePlugin};
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::{StorageBuffer, UniformBuffer};
use bevy::render::renderer::{RenderContext, RenderDevice, RenderGraph, RenderQueue};
use bevy::render::texture::GpuImage;
use bevy::render::{RenderApp, RenderStartup};

use crate::shaders::waves::{self, Dispatch, Pass, Pond, Ripple, bind_groups::Group0};

/// What the pass reads and writes.
#[derive(Clone, ExtractResource, Resource)]
pub struct Waves {
    pub pond: Pond,
    pub ripples: Vec<Ripple>,
    pub surface: Handle<Image>,
}

/// What the pass keeps between frames.
#[derive(Resource)]
struct WavePass {
    pipeline: wgpu::ComputePipeline,
    pond: UniformBuffer<Pond>,
    ripples: StorageBuffer<Vec<Ripple>>,
}

/// Adds the compute pass, and the clock that drives it.
pub fn plugin(app: &mut App) {
    app.add_plugins(ExtractResourcePlugin::<Waves>::default()).add_systems(Update, advance);
    let render_app = app.sub_app_mut(RenderApp);
    render_app.add_systems(RenderStartup, create_pass).add_systems(RenderGraph, run_pass.before(camera_driver));
}

fn advance(time: Res<Time>, mut waves: ResMut<Waves>) {
    waves.pond.time = time.elapsed_secs_wrapped();
}

fn create_pass(mut commands: Commands, device: Res<RenderDevice>) {
    let pipeline = waves::create_pipeline(device.wgpu_device());
    commands.insert_resource(WavePass { pipeline, pond: default(), ripples: default() });
}

fn run_pass(
    mut context: RenderContext,
    mut kept: ResMut<WavePass>,
    waves: Res<Waves>,
    images: Res<RenderAssets<GpuImage>>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
) -> Result {
    let Some(surface) = images.get(&waves.surface) else { return Ok(()) };
    kept.pond.set(waves.pond);
    kept.pond.write_buffer(&device, &queue);
    kept.ripples.set(waves.ripples.clone());
    kept.ripples.write_buffer(&device, &queue);

    let group0 = Group0 {
        Pond: kept.pond.buffer().ok_or("the pond was not written")?.as_entire_buffer_binding(),
        ripples: kept.ripples.buffer().ok_or("there are no ripples")?.as_entire_buffer_binding(),
        surface: &surface.texture_view,
    };
    let threads = [surface.texture.width(), surface.texture.height(), 1];
    let mut pass = context.command_encoder().begin_compute_pass(&default());
    Pass { group0 }.dispatch(device.wgpu_device(), &kept.pipeline, &mut pass, threads);
    Ok(())
}

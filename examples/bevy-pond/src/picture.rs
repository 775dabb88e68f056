//! Runs without a window, saves one frame and exits. Nothing here concerns HLSL.

use std::path::PathBuf;
use std::time::Duration;

use bevy::app::ScheduleRunnerPlugin;
use bevy::camera::RenderTarget;
use bevy::diagnostic::FrameCount;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::render_resource::TextureFormat;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::time::TimeUpdateStrategy;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;

use crate::scene::SIZE;

/// The frame that is saved. Bevy has loaded its own shaders by then.
const FRAME: u32 = 10;

#[derive(Resource)]
struct Output(PathBuf);

/// Adds Bevy's plugins, set so that every run gives the same picture.
pub fn set_up(app: &mut App, path: PathBuf) {
    let plugins = DefaultPlugins
        .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
        .disable::<WinitPlugin>();
    app.add_plugins((plugins, ScheduleRunnerPlugin::default()))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(100)))
        .insert_resource(Output(path))
        .add_systems(PostStartup, draw_to_image)
        .add_systems(Update, capture.run_if(|frame: Res<FrameCount>| frame.0 == FRAME));
}

fn draw_to_image(mut target: Single<&mut RenderTarget>, mut images: ResMut<Assets<Image>>) {
    **target = images.add(Image::new_target_texture(SIZE.x, SIZE.y, TextureFormat::Rgba8UnormSrgb, None)).into();
}

fn capture(mut commands: Commands, target: Single<&RenderTarget>) {
    commands.spawn(Screenshot(target.clone())).observe(save);
}

fn save(captured: On<ScreenshotCaptured>, output: Res<Output>, mut exit: MessageWriter<AppExit>) -> Result {
    captured.image.clone().try_into_dynamic()?.to_rgb8().save(&output.0)?;
    println!("wrote {}", output.0.display());
    exit.write(AppExit::Success);
    Ok(())
}

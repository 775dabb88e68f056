//! Checks the picture from a software device.

use glam::{Mat4, Vec3};
use wgpu_offscreen::{Gpu, Picture, Result};
use wgpu_pbr::scene::{self, BALL, SIZE};
use wgpu_pbr::shaders::WGPU_FEATURES;

fn render() -> Result<Picture> {
    wgpu_pbr::render_picture(&Gpu::software(WGPU_FEATURES)?, |_| {})
}

fn pixel_of(picture: &Picture, point: Vec3) -> [u8; 3] {
    let clip = Mat4::from_cols_array_2d(&scene::frame(SIZE, 0.0).view_projection).project_point3(point);
    let [x, y] = [(clip.x, SIZE[0]), (-clip.y, SIZE[1])].map(|(at, size)| ((at + 1.0) / 2.0 * size as f32) as u32);
    picture.pixels[(y * SIZE[0] + x) as usize]
}

/// `cargo run -p wgpu-pbr docs/pbr.png` renews the reference.
#[test]
fn the_picture_is_the_one_in_the_docs() -> Result<()> {
    let share = render()?.share_that_differs(&Picture::from_png(include_bytes!("../../../docs/pbr.png"))?, 12);
    assert!(share < 0.005, "{share} of the pixels differ");
    Ok(())
}

#[test]
fn the_ball_casts_its_shadow_away_from_the_sun() -> Result<()> {
    let picture = render()?;
    let sun = Vec3::from(scene::frame(SIZE, 0.0).sun_direction);
    let shadow = BALL - sun * BALL.y / sun.y + 0.5 * Vec3::Z;
    let [dark, ..] = pixel_of(&picture, shadow);
    // The floor repeats every 2.4 units.
    let [lit, ..] = pixel_of(&picture, shadow + Vec3::new(-1.2, 0.0, 1.2));
    assert!(dark < lit / 2, "the shadow has {dark} of red, and the lit floor {lit}");
    Ok(())
}

#[cfg(feature = "window")]
#[test]
fn a_saved_edit_changes_the_picture() -> Result<()> {
    use std::{fs, path::Path, time::Duration};

    use hlsl_build::{Build, Reload, With};

    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("pbr-shaders");
    fs::create_dir_all(&folder)?;
    for file in fs::read_dir("shaders")? {
        let file = file?;
        fs::copy(file.path(), folder.join(file.file_name()))?;
    }
    let mut watcher = Build::new(&folder).with([With::Wgpu]).watch(wgpu_pbr::shaders::INTERFACE)?;
    let edited = fs::read_to_string(folder.join("lit.hlsl"))?.replace("= 1 - exp(", "= float3(0, 1, 0) * exp(");
    fs::write(folder.join("lit.hlsl"), edited)?;
    let modules = watcher.wait(Duration::from_secs(60)).into_iter().map(|reload| match reload {
        Reload::Module { name, words } => (name, wgpu::ShaderSource::SpirV(words.into())),
        other => panic!("{other:?}"),
    });
    let modules: Vec<_> = modules.collect();
    assert!(matches!(&modules[..], [(name, _)] if name == "lit::ps"));

    let gpu = Gpu::software(WGPU_FEATURES)?;
    let picture = wgpu_pbr::render_picture(&gpu, |renderer| renderer.reload(&gpu, modules))?;
    assert!(matches!(pixel_of(&picture, BALL), [0, 1..=255, 0]));
    Ok(())
}

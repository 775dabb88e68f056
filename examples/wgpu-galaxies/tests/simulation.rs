//! Checks the simulation on a software device against one that runs here, and its picture against a reference.

use glam::Vec3;
use wgpu_galaxies::shader::{Body, WGPU_FEATURES};
use wgpu_galaxies::{simulate, start};
use wgpu_offscreen::{Gpu, Picture, Result};

fn advanced(body: Body, cores: &[Body]) -> Body {
    let settings = start::settings();
    let pull = |core: &Body| {
        let towards = Vec3::from(core.position) - Vec3::from(body.position);
        core.mass * towards / (towards.length_squared() + settings.softening).powf(1.5)
    };
    let velocity = Vec3::from(body.velocity) + settings.time_step * cores.iter().map(pull).sum::<Vec3>();
    let position = Vec3::from(body.position) + settings.time_step * velocity;
    Body { position: position.into(), velocity: velocity.into(), ..body }
}

#[test]
fn the_stars_move_as_they_do_on_the_processor() -> Result<()> {
    const STEPS: u32 = 40;
    let (found, _) = simulate(&Gpu::software(WGPU_FEATURES)?, STEPS)?;
    for (mut star, found) in start::stars().into_iter().zip(found).step_by(97) {
        let mut cores = start::cores();
        for _ in 0..STEPS {
            star = advanced(star, &cores);
            cores = cores.map(|core| advanced(core, &cores));
        }
        let error = Vec3::from(star.position).distance(found.position.into());
        assert!(error < 1e-3 && star.colour == found.colour, "{found:?} should be {star:?}");
    }
    Ok(())
}

/// `cargo run -p wgpu-galaxies examples/wgpu-galaxies/tests/reference.png` renews the reference.
#[test]
fn the_picture_is_the_reference() -> Result<()> {
    let (_, picture) = simulate(&Gpu::software(WGPU_FEATURES)?, start::STEPS)?;
    let share = picture.share_that_differs(&Picture::from_png(include_bytes!("reference.png"))?, 16);
    assert!(share < 0.005, "{share} of the pixels differ");
    Ok(())
}

//! The galaxies before they meet, in the types that the shader declares.

use glam::{Quat, Vec3, vec3};

use crate::shader::{Body, CORES, Settings};

/// The steps until the galaxies have drawn out each other's arms.
pub const STEPS: u32 = 250;
const STARS_PER_CORE: u16 = 20_000;

/// The constants of the simulation and of its picture.
pub fn settings() -> Settings {
    Settings { time_step: 0.04, softening: 0.05, pixels_per_unit: 44.0, picture_size: [512, 320], ..Default::default() }
}

/// The centre of each galaxy. Only these have mass.
pub fn cores() -> [Body; CORES as usize] {
    [(1.0, [0.45, 0.65, 1.0]), (-1.0, [1.0, 0.55, 0.25])].map(|(side, colour)| Body {
        position: (side * vec3(-1.9, -1.9, 0.0)).into(),
        mass: 1.0,
        velocity: (side * vec3(0.42, 0.0, 0.0)).into(),
        colour,
        ..Default::default()
    })
}

/// A disc around each core, on circular orbits.
pub fn stars() -> Vec<Body> {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    let star = |core: Body, index: u16| {
        let radius = 0.03 + 1.4 * f32::from(index) / f32::from(STARS_PER_CORE);
        let speed = radius * core.mass.sqrt() * (radius * radius + settings().softening).powf(-0.75);
        let turn = Quat::from_rotation_z(GOLDEN_ANGLE * f32::from(index));
        Body {
            position: (Vec3::from(core.position) + turn * (radius * Vec3::X)).into(),
            mass: 0.0,
            velocity: (Vec3::from(core.velocity) + turn * (speed * Vec3::Y)).into(),
            ..core
        }
    };
    cores().into_iter().flat_map(|core| (0..STARS_PER_CORE).map(move |index| star(core, index))).collect()
}

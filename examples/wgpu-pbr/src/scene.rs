//! What is drawn, in the types that the shaders declare.

use glam::camera::rh::{proj::directx, view};
use glam::{Quat, Vec3, vec3};

use crate::shaders::lit::vs::Vertex;
use crate::shaders::lit::{Frame, Material};
use crate::{maps, mesh};

/// The width and height of the picture.
pub const SIZE: [u32; 2] = [896, 448];
/// The centre of the large ball, which rests on the floor.
pub const BALL: Vec3 = vec3(0.0, 1.0, 0.0);

pub(crate) struct Object {
    pub vertices: Vec<Vertex>,
    pub material: Material,
    pub pattern: maps::Pattern,
}

/// The camera, after it has gone `turn` radians around the scene, and the sun.
pub fn frame([width, height]: [u32; 2], turn: f32) -> Frame {
    let eye = Quat::from_rotation_y(turn) * vec3(0.0, 3.4, 8.5);
    let sun = vec3(-0.75, 0.7, 0.2).normalize();
    let camera = directx::perspective(0.47, width as f32 / height as f32, 0.1, 100.0);
    let sun_camera = directx::orthographic(-5.0, 5.0, -5.0, 5.0, 1.0, 20.0);
    let frame = Frame {
        eye: eye.into(),
        exposure: 1.3,
        sun_direction: sun.into(),
        sun_colour: [5.0, 4.5, 3.8],
        ..Default::default()
    };
    frame
        .with_view_projection(camera * view::look_at_mat4(eye, 0.7 * Vec3::Y, Vec3::Y))
        .with_sun_projection(sun_camera * view::look_at_mat4(10.0 * sun, Vec3::ZERO, Vec3::Y))
}

/// The floor, and what stands on it.
pub(crate) fn objects() -> Vec<Object> {
    let object = |vertices, pattern, tiling, tint, roughness, metallic: bool| {
        let material = Material { tint, roughness, tiling, metallic: metallic.into(), ..Default::default() };
        Object { vertices, material, pattern }
    };
    let ring = mesh::torus(vec3(2.7, 1.0, -1.3), Quat::from_rotation_y(-0.5) * Quat::from_rotation_x(1.57), 0.72, 0.28);
    vec![
        object(mesh::floor(48.0), maps::tiles, [20.0; 2], [0.8; 3], 0.45, false),
        object(mesh::sphere(BALL, BALL.y), maps::hammered, [16.0, 8.0], [1.0, 0.72, 0.28], 0.28, true),
        object(mesh::sphere(vec3(-2.6, 0.8, -0.2), 0.8), maps::glazed, [6.0, 5.0], [1.0; 3], 0.15, false),
        object(ring, maps::plain, [1.0; 2], [0.93, 0.5, 0.36], 0.35, true),
        object(mesh::sphere(vec3(-1.4, 0.4, 2.0), 0.4), maps::plain, [1.0; 2], [0.6, 0.03, 0.02], 0.3, false),
        object(mesh::sphere(vec3(1.7, 0.45, 1.9), 0.45), maps::plain, [1.0; 2], [0.9; 3], 0.12, true),
    ]
}

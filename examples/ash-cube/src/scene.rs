//! What is drawn, in the types that the shader declares.

use glam::{Affine3A, Mat4, Quat, Vec3, vec3};

use crate::shaders::cube::vs::Vertex;
use crate::shaders::cube::{Object, Scene, Specialization};

/// The picture's width and height.
pub const SIZE: [u32; 2] = [512, 288];
/// The colour where there is no cube.
pub const BACKGROUND: [f32; 4] = [0.2, 0.2, 0.25, 1.0];
/// Each face's normal and colour.
pub const FACES: [(Vec3, Vec3); 6] = [
    (Vec3::X, vec3(0.9, 0.3, 0.2)),
    (Vec3::Y, vec3(0.9, 0.8, 0.3)),
    (Vec3::Z, vec3(0.2, 0.5, 0.9)),
    (Vec3::NEG_X, vec3(0.3, 0.8, 0.4)),
    (Vec3::NEG_Y, vec3(0.8, 0.4, 0.8)),
    (Vec3::NEG_Z, vec3(0.9, 0.9, 0.9)),
];
/// Where the camera is.
pub const EYE: Vec3 = vec3(0.0, 4.0, 8.0);

/// From the world to clip space.
pub fn view_projection() -> Mat4 {
    let projection = glam::camera::rh::proj::directx::perspective(0.55, SIZE[0] as f32 / SIZE[1] as f32, 0.1, 100.0);
    projection * glam::camera::rh::view::look_at_mat4(EYE, Vec3::ZERO, Vec3::Y)
}

/// The camera and the light.
pub fn scene() -> Scene {
    let light = vec3(0.3, 0.8, 0.6).normalize();
    Scene { light: light.into(), ambient: 0.25, ..Default::default() }.with_view_projection(view_projection())
}

/// The push constants of each cube.
pub fn objects() -> [Object; 2] {
    [(-2.0, 0.9, false), (2.0, -0.9, true)].map(|(x, turn, inverted)| {
        let placement = Affine3A::from_rotation_translation(Quat::from_rotation_y(turn), x * Vec3::X);
        Object { placement: placement.into(), inverted: inverted.into(), ..Default::default() }
    })
}

/// The values of the specialization constants.
pub fn specialization() -> Specialization {
    Specialization { border: 0.03 }
}

/// Two triangles for each face, anticlockwise as seen from outside.
pub fn vertices() -> Vec<Vertex> {
    let mut vertices = Vec::new();
    for (face, (normal, _)) in (0..).zip(FACES) {
        let across = vec3(normal.y, normal.z, normal.x);
        for uv in [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 0.0], [1.0, 1.0], [0.0, 1.0]] {
            let position = normal + (2.0 * uv[0] - 1.0) * across + (2.0 * uv[1] - 1.0) * normal.cross(across);
            vertices.push(Vertex { position: position.into(), normal: normal.into(), uv, face });
        }
    }
    vertices
}

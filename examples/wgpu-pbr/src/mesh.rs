//! Triangles of parametric surfaces, in the vertex type that the shaders declare.

use std::f32::consts::{PI, TAU};

use glam::{Quat, Vec3, vec3};

use crate::shaders::lit::vs::Vertex;

/// A square around the origin, at height 0.
pub fn floor(side: f32) -> Vec<Vertex> {
    surface(1, |u, v| [side * vec3(u - 0.5, 0.0, v - 0.5), Vec3::Y, Vec3::X])
}

/// A ball whose poles are at its top and its bottom.
pub fn sphere(centre: Vec3, radius: f32) -> Vec<Vertex> {
    surface(48, |u, v| {
        let turn = Quat::from_rotation_y(TAU * u);
        let normal = turn * Quat::from_rotation_x(PI * v) * Vec3::Y;
        [centre + radius * normal, normal, turn * Vec3::X]
    })
}

/// A ring that lies flat before `tilt` turns it.
pub fn torus(centre: Vec3, tilt: Quat, radius: f32, thickness: f32) -> Vec<Vertex> {
    surface(48, |u, v| {
        let turn = tilt * Quat::from_rotation_y(TAU * u);
        let normal = turn * Quat::from_rotation_x(TAU * v) * Vec3::Y;
        [centre + radius * (turn * Vec3::Z) + thickness * normal, normal, turn * Vec3::X]
    })
}

/// `point` gives the position, the normal and the tangent at each `u` and `v` from 0 to 1.
fn surface(steps: u16, point: impl Fn(f32, f32) -> [Vec3; 3]) -> Vec<Vertex> {
    let mut vertices = Vec::new();
    for cell in 0..steps * steps {
        for [right, down] in [[0, 0], [0, 1], [1, 1], [0, 0], [1, 1], [1, 0]] {
            let uv = [cell % steps + right, cell / steps + down].map(|step| f32::from(step) / f32::from(steps));
            let [position, normal, tangent] = point(uv[0], uv[1]).map(Into::into);
            vertices.push(Vertex { position, normal, tangent, uv });
        }
    }
    vertices
}

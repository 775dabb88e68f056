//! Shaders with tests. `cargo test -p tested` runs them on the CPU.

use std::f32::consts::PI;

use glam::Vec3;

pub mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}

/// Schlick's approximation of the share of light that is reflected.
pub fn fresnel(reflectance: Vec3, view: Vec3, light: Vec3) -> Vec3 {
    let cosine = view.dot((view + light).normalize());
    reflectance + (1.0 - reflectance) * (1.0 - cosine).powi(5)
}

/// The twin of `specular` in `brdf.hlsli`, as a light baker would have it, for a surface that faces +z.
pub fn specular(reflectance: Vec3, roughness: f32, view: Vec3, light: Vec3) -> Vec3 {
    let alpha2 = roughness.powi(4);
    let tangent2 = |direction: Vec3| direction.truncate().length_squared() / (direction.z * direction.z);
    let half = (view + light).normalize();
    let distribution = 1.0 / (PI * alpha2 * half.z.powi(4) * (1.0 + tangent2(half) / alpha2).powi(2));
    let lambda = |direction| ((1.0 + alpha2 * tangent2(direction)).sqrt() - 1.0) / 2.0;
    let unshadowed = 1.0 / (1.0 + lambda(view) + lambda(light));
    fresnel(reflectance, view, light) * distribution * unshadowed / (4.0 * view.z * light.z)
}

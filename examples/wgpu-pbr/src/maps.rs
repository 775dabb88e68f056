//! Textures, painted from formulas so that the example needs no assets.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2, vec3};
use wgpu_offscreen::Gpu;

const SIZE: u32 = 128;

/// One point of a surface.
pub struct Texel {
    colour: Vec3,
    /// In the units of `uv`.
    height: f32,
    /// From 0 to 1, where a half leaves the material's roughness as it is.
    roughness: f32,
}

/// Paints the unit square, whose opposite edges have to match.
pub type Pattern = fn(Vec2) -> Texel;

/// White and flat.
pub fn plain(_: Vec2) -> Texel {
    Texel { colour: Vec3::ONE, height: 0.0, roughness: 0.5 }
}

/// Light and dark tiles with rough joints.
pub fn tiles(uv: Vec2) -> Texel {
    let inside = ((0.5 - ((2.0 * uv).fract_gl() - 0.5).abs().max_element()) * 30.0).min(1.0);
    let is_dark = (2.0 * uv).floor().element_sum().rem_euclid(2.0) == 1.0;
    let colour = if is_dark { vec3(0.36, 0.33, 0.31) } else { vec3(0.62, 0.57, 0.5) };
    Texel { colour: colour * (0.4 + 0.6 * inside), height: 0.006 * inside, roughness: 1.0 - 0.5 * inside }
}

/// Round dents.
pub fn hammered(uv: Vec2) -> Texel {
    let from_centre = |uv: Vec2| (uv.fract_gl() - 0.5).length_squared();
    Texel { height: 0.25 * from_centre(uv).min(from_centre(uv + 0.5)), ..plain(uv) }
}

/// Wavy bands of blue and white glaze.
pub fn glazed(uv: Vec2) -> Texel {
    let band = (4.0 * (TAU * uv.y + 1.2 * (TAU * uv.x).sin()).sin() + 0.5).clamp(0.0, 1.0);
    Texel { colour: vec3(0.02, 0.1, 0.42).lerp(Vec3::splat(0.85), band), ..plain(uv) }
}

/// The colour map and the relief map of `pattern`.
pub fn create(gpu: &Gpu, pattern: Pattern) -> [wgpu::TextureView; 2] {
    let step = 1.0 / SIZE as f32;
    let relief = |uv: Vec2| {
        let slope = |along: Vec2| (pattern(uv + step * along).height - pattern(uv - step * along).height) / step / 2.0;
        (0.5 + 0.5 * vec2(slope(Vec2::X), slope(Vec2::Y))).extend(pattern(uv).roughness)
    };
    [with_mips(gpu, |uv| pattern(uv).colour), with_mips(gpu, relief)]
}

fn with_mips(gpu: &Gpu, paint: impl Fn(Vec2) -> Vec3) -> wgpu::TextureView {
    let centre = |at: u32| (vec2((at % SIZE) as f32, (at / SIZE) as f32) + 0.5) / SIZE as f32;
    let mut level: Vec<_> = (0..SIZE * SIZE).map(centre).map(paint).collect();
    let mut texels = Vec::new();
    while !level.is_empty() {
        texels.extend(level.iter().flat_map(|texel| texel.extend(1.0).to_array().map(|it| (255.0 * it).round() as u8)));
        let side = level.len().isqrt();
        let corners = (0..level.len() / 4).map(|at| 2 * (at % (side / 2) + at / (side / 2) * side));
        level = corners.map(|at| [0, 1, side, side + 1].map(|step| level[at + step] / 4.0).iter().sum()).collect();
    }
    let first = Gpu::describe_texture([SIZE; 2], wgpu::TextureFormat::Rgba8Unorm, wgpu::TextureUsages::TEXTURE_BINDING);
    gpu.texture(&wgpu::TextureDescriptor { mip_level_count: SIZE.ilog2() + 1, ..first }, &texels)
}

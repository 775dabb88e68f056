//! Reads an image through a sampler, by the formulas of the Vulkan specification.

use super::cube;
use crate::interpret::evaluate::TexelIndex;
use crate::interpret::values::scalar::{self, Kind};
use crate::interpret::{Address, Filter, ImageShape, Sampler};
use crate::reflect::Dimension;
use crate::types::ImageKind;

pub type Colour = [f64; 4];

/// An image, as one lane samples it.
pub struct Texture<'a> {
    pub bytes: &'a [u8],
    pub image: ImageShape,
    pub kind: ImageKind,
    pub sampler: Sampler,
    /// What texels are compared with, before they are blended.
    pub reference: Option<f64>,
}

/// A place in a texture. A cube's is on one of its faces.
#[derive(Clone, Copy)]
pub struct Point {
    /// From 0 to 1 on each axis.
    position: [f64; 3],
    layer: i64,
    face: usize,
}

impl Texture<'_> {
    fn is_cube(&self) -> bool {
        self.kind.dimension == Dimension::Cube
    }

    fn axes(&self) -> usize {
        if self.is_cube() { 2 } else { self.kind.spatial_lanes() as usize }
    }

    /// `coordinate` is a position or a direction.
    pub fn point(&self, coordinate: [f64; 3], layer: f64) -> Point {
        let faces = if self.is_cube() { 6 } else { 1 };
        let last = (i64::from(self.image.layers) / faces - 1).max(0);
        let layer = (layer.round_ties_even() as i64).clamp(0, last) * faces;
        if !self.is_cube() {
            return Point { position: coordinate, layer, face: 0 };
        }
        let face = cube::face_of(coordinate);
        Point { position: cube::position(face, coordinate), layer, face }
    }

    /// The level at which a step of one pixel, along the longer of `gradients`, is one texel.
    pub fn level_of_detail(&self, coordinate: [f64; 3], gradients: [[f64; 3]; 2]) -> f64 {
        let texels = |mut gradient: [f64; 3]| {
            if self.is_cube() {
                gradient = cube::gradient(cube::face_of(coordinate), coordinate, gradient);
            }
            (0..self.axes()).map(|axis| (gradient[axis] * f64::from(self.image.size[axis])).powi(2)).sum::<f64>().sqrt()
        };
        texels(gradients[0]).max(texels(gradients[1])).log2()
    }

    fn within_range(&self, level: f64) -> f64 {
        let [least, greatest] = self.sampler.level_range.map(f64::from);
        level.max(least).min(greatest)
    }

    /// The nearest level that the sampler allows and the image has.
    pub fn clamp_level(&self, level: f64) -> f64 {
        self.within_range(level).max(0.0).min(f64::from(self.image.levels - 1))
    }

    /// The filtered colour at a point. `level` is not clamped yet, and `offset` counts texels.
    pub fn sample(&self, point: Point, level: f64, offset: [i64; 3]) -> Colour {
        let filter = if self.within_range(level) > 0.0 { self.sampler.minify } else { self.sampler.magnify };
        let level = self.clamp_level(level);
        if self.sampler.level_filter == Filter::Nearest {
            return self.sample_level(filter, point, (level + 0.5).ceil() as u32 - 1, offset);
        }
        let finer = self.sample_level(filter, point, level as u32, offset);
        if level.fract() == 0.0 {
            return finer;
        }
        let coarser = self.sample_level(filter, point, level as u32 + 1, offset);
        [0, 1, 2, 3].map(|channel| finer[channel] + (coarser[channel] - finer[channel]) * level.fract())
    }

    /// The texel at or before a point on each axis, and how far past its centre the point lies.
    fn footprint(&self, point: Point, level: u32, offset: [i64; 3], shift: f64) -> ([i64; 3], [f64; 3]) {
        let size = self.image.level_size(level);
        let mut first = [0; 3];
        let mut shares = [0.0; 3];
        for axis in 0..self.axes() {
            let scaled = point.position[axis] * f64::from(size[axis]) - shift;
            first[axis] = i64::from(scaled.floor() as i32) + offset[axis];
            shares[axis] = if scaled.is_finite() { scaled - scaled.floor() } else { 0.0 };
        }
        (first, shares)
    }

    fn sample_level(&self, filter: Filter, point: Point, level: u32, offset: [i64; 3]) -> Colour {
        if filter == Filter::Nearest {
            let (mut nearest, _) = self.footprint(point, level, offset, 0.0);
            if self.is_cube() {
                nearest = nearest.map(|texel| texel.clamp(0, i64::from(self.image.level_size(level)[0]) - 1));
            }
            return self.texel(point, level, nearest);
        }
        let (first, shares) = self.footprint(point, level, offset, 0.5);
        let mut sum = [0.0; 4];
        for corner in 0..1 << self.axes() {
            let mut position = first;
            let mut weight = 1.0;
            for axis in 0..self.axes() {
                let is_far = corner >> axis & 1 == 1;
                position[axis] += i64::from(is_far);
                weight *= if is_far { shares[axis] } else { 1.0 - shares[axis] };
            }
            if weight > 0.0 {
                let texel = self.texel(point, level, position);
                for channel in 0..4 {
                    sum[channel] += weight * texel[channel];
                }
            }
        }
        sum
    }

    /// One of the four texels that linear filtering blends: counter-clockwise, from the lower left.
    pub fn gather(&self, point: Point, corner: usize, offset: [i64; 3]) -> Colour {
        let ([x, y, _], _) = self.footprint(point, 0, offset, 0.5);
        let [right, down] = [[0, 1], [1, 1], [1, 0], [0, 0]][corner];
        self.texel(point, 0, [x + right, y + down, 0])
    }

    /// The texel at a position that may lie beyond the edges.
    fn texel(&self, point: Point, level: u32, mut position: [i64; 3]) -> Colour {
        let size = self.image.level_size(level).map(i64::from);
        if self.is_cube() {
            return self.cube_texel(point, level, [position[0], position[1]], size[0]);
        }
        for axis in 0..self.axes() {
            let texel = position[axis];
            let size = size[axis];
            let mirrored = |texel: i64| if texel < 0 { -1 - texel } else { texel };
            position[axis] = match self.sampler.address[axis] {
                _ if (0..size).contains(&texel) => texel,
                Address::Clamp => texel.min(size - 1).max(0),
                Address::Wrap => texel.rem_euclid(size),
                Address::Mirror => size - 1 - mirrored(texel.rem_euclid(2 * size) - size),
                Address::MirrorOnce => mirrored(texel).min(size - 1),
                Address::Border(colour) => return self.compared(colour.map(f64::from)),
            };
        }
        self.stored(point.layer, level, position)
    }

    /// Cubes are seamless. The texel that is missing at a corner is the mean of the three that meet there.
    fn cube_texel(&self, point: Point, level: u32, [x, y]: [i64; 2], size: i64) -> Colour {
        let [inner_x, inner_y] = [x, y].map(|texel| texel.clamp(0, size - 1));
        if inner_x != x && inner_y != y {
            let three =
                [[inner_x, inner_y], [x, inner_y], [inner_x, y]].map(|at| self.cube_texel(point, level, at, size));
            return [0, 1, 2, 3].map(|channel| three.iter().map(|texel| texel[channel]).sum::<f64>() / 3.0);
        }
        let is_inside = [inner_x, inner_y] == [x, y];
        let (face, [x, y]) = if is_inside { (point.face, [x, y]) } else { cube::across_edge(point.face, [x, y], size) };
        self.stored(point.layer + face as i64, level, [x, y, 0])
    }

    fn stored(&self, layer: i64, level: u32, position: [i64; 3]) -> Colour {
        let index = TexelIndex { position, layer, level: level.into(), sample: 0 };
        let Some(offset) = index.offset(&self.image) else { return [0.0; 4] };
        let kind = self.image.format.channel.kind();
        let texel = self.image.format.read(self.bytes, offset);
        self.compared(texel.map(|bits| f64::from_bits(scalar::convert(kind, Kind::F64, bits))))
    }

    fn compared(&self, texel: Colour) -> Colour {
        match (self.sampler.compare, self.reference) {
            (Some(compare), Some(reference)) => [f64::from(u8::from(compare.passes(reference, texel[0]))); 4],
            _ => texel,
        }
    }
}

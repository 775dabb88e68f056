//! Pixel shaders. A batch is some quads of one triangle, and a pixel that it does not cover is a helper lane.

use super::Quads;
use super::entry::{padded, single};
use super::raster::{Fragment, Triangle, on_screen};
use super::signature::Row;
use crate::diagnostic::Code;
use crate::interpret::fault::{Fault, Run};
use crate::interpret::machine::Machine;
use crate::interpret::memory::clock::Batch;
use crate::interpret::values::scalar;
use crate::interpret::{Number, Picture, Primitives, Semantic, Topology, Varyings};
use crate::source::Span;
use crate::syntax::ast::Modifiers;
use crate::typed::FunctionId;
use crate::{Options, limits};

/// The lanes of a batch, unless a wave has more.
const BATCH: usize = 64;

/// A triangle, and the primitive that it is or is a half of.
struct Drawn<'a> {
    triangle: Triangle<'a>,
    id: u32,
    layer: u32,
}

/// A pixel of the picture, and what a triangle has there.
#[derive(Clone, Copy)]
struct Pixel {
    position: [u32; 2],
    fragment: Fragment,
}

impl Machine<'_> {
    /// Draws points or triangles into a picture of this width, height and number of layers.
    pub(in crate::interpret) fn run_pixels(
        &mut self,
        entry: FunctionId,
        primitives: &Primitives,
        size: [u32; 3],
    ) -> Run<Picture> {
        let span = self.program[entry].span;
        let count = size.into_iter().map(u64::from).fold(1, u64::saturating_mul);
        if count > limits::INTERPRETED_PIXELS {
            return Err(Fault::new(
                Code::Limit,
                span,
                format!("a picture has at most {} pixels", limits::INTERPRETED_PIXELS),
            ));
        }
        self.prepare(entry)?;
        self.quads = Quads::Linear;
        let mut picture = Picture { size, pixels: vec![None; count as usize] };
        for drawn in self.assemble(primitives, [size[0], size[1]], span)? {
            if drawn.layer < size[2] && !drawn.triangle.is_culled() {
                let pixels = covered_quads(&drawn.triangle, [size[0], size[1]]);
                for batch in pixels.chunks(BATCH.max(self.wave_size)) {
                    self.shade(entry, &drawn, batch, &mut picture)?;
                }
            }
        }
        Ok(picture)
    }

    /// The triangles to draw. A point is two.
    fn assemble<'v>(&self, primitives: &'v Primitives, size: [u32; 2], span: Span) -> Run<Vec<Drawn<'v>>> {
        let position = |vertex| {
            on_screen(vertex, size)
                .ok_or_else(|| Fault::new(Code::Semantic, span, "a vertex to draw has no `SV_Position`"))
        };
        let corners = match primitives.topology {
            Topology::Points => 1,
            Topology::Lines => return Err(self.unsupported(span, "drawing lines")),
            Topology::Triangles => 3,
        };
        let mut all = Vec::new();
        for (id, vertices) in (0..).zip(primitives.vertices.chunks_exact(corners)) {
            let triangles = match vertices {
                [a, b, c] => vec![Triangle::new([a, b, c], [position(a)?, position(b)?, position(c)?])],
                _ => Triangle::of_point(&vertices[0], position(&vertices[0])?).into(),
            };
            let layer =
                vertices[0].get(&"SV_RenderTargetArrayIndex".into()).map_or(0, |layer| padded(layer)[0].bits as u32);
            all.extend(triangles.into_iter().map(|triangle| Drawn { triangle, id, layer }));
        }
        Ok(all)
    }

    fn shade(&mut self, entry: FunctionId, drawn: &Drawn, batch: &[Pixel], picture: &mut Picture) -> Run<()> {
        self.helpers = batch.iter().map(|pixel| !pixel.fragment.is_covered).collect();
        self.begin(Batch::Pixels(batch.iter().map(|pixel| pixel.position).collect()), batch.len())?;
        let options = &self.file.options;
        let mut outputs = self.run_entry(entry, &|row, lane, _| input(row, drawn, &batch[lane], options))?;
        for output in &mut outputs {
            let semantic = &mut output.row.semantic;
            match semantic.name.as_str() {
                "COLOR" => *semantic = Semantic::new("SV_Target", semantic.index),
                "DEPTH" | "SV_DEPTHGREATEREQUAL" | "SV_DEPTHLESSEQUAL" => *semantic = "SV_Depth".into(),
                _ => {}
            }
        }
        let [width, height, _] = picture.size.map(|side| side as usize);
        for (lane, mut written) in self.varyings(&outputs)?.into_iter().enumerate() {
            let Pixel { position: [x, y], fragment } = batch[lane];
            if !self.helpers[lane] && has_coverage(&written) {
                written.entry("SV_Depth".into()).or_insert_with(|| vec![(fragment.depth as f32).into()]);
                picture.pixels[(drawn.layer as usize * height + y as usize) * width + x as usize] = Some(written);
            }
        }
        Ok(())
    }

    /// Makes helpers of the positions whose entry of `conditions` is true. They go on, for their quads' derivatives.
    pub(in crate::interpret) fn discard(&mut self, conditions: &[u64], span: Span) -> Run<()> {
        for (&lane, _) in self.mask.active.iter().zip(conditions).filter(|&(_, &condition)| condition != 0) {
            match self.helpers.get_mut(lane) {
                Some(is_helper) => *is_helper = true,
                None => return Err(self.fault(Code::WrongStage, span, "only a pixel shader can discard")),
            }
        }
        Ok(())
    }

    /// Whether no active lane shares a quad with a pixel that counts. A loop that only `discard` ends stops then.
    pub(in crate::interpret) fn only_dead_quads_run(&self) -> bool {
        let is_dead = |&lane: &usize| (0..4).all(|place| self.helpers[self.quads.member(lane, place)]);
        !self.helpers.is_empty() && self.mask.active.iter().all(is_dead)
    }
}

fn has_coverage(written: &Varyings) -> bool {
    written.get(&"SV_Coverage".into()).is_none_or(|mask| padded(mask)[0].bits & 1 == 1)
}

/// The pixels of each quad of which the triangle covers any.
fn covered_quads(triangle: &Triangle, size: [u32; 2]) -> Vec<Pixel> {
    let [columns, rows] = [0, 1].map(|axis| triangle.extent(axis, size[axis]));
    let mut pixels = Vec::new();
    for top in (rows.start & !1..rows.end).step_by(2) {
        for left in (columns.start & !1..columns.end).step_by(2) {
            let quad = [[left, top], [left + 1, top], [left, top + 1], [left + 1, top + 1]].map(|position| {
                let mut fragment = triangle.fragment(position);
                fragment.is_covered &= position[0] < size[0] && position[1] < size[1];
                Pixel { position, fragment }
            });
            if quad.iter().any(|pixel| pixel.fragment.is_covered) {
                pixels.extend(quad);
            }
        }
    }
    pixels
}

/// What one row of the inputs is at a pixel, if anything feeds it.
fn input(row: &Row, drawn: &Drawn, pixel: &Pixel, options: &Options) -> Option<[Number; 4]> {
    let [x, y] = pixel.position;
    let fragment = &pixel.fragment;
    let triangle = &drawn.triangle;
    let weights = if row.modifiers.has(Modifiers::NO_PERSPECTIVE) { fragment.linear_weights } else { fragment.weights };
    let given = triangle.vertices[0].get(&row.semantic);
    match (row.semantic.name.as_str(), given) {
        ("SV_POSITION" | "VPOS", _) => {
            let w = if options.dx_position_w { fragment.inverse_w.recip() } else { fragment.inverse_w };
            Some([f64::from(x) + 0.5, f64::from(y) + 0.5, fragment.depth, w].map(Number::from))
        }
        ("SV_ISFRONTFACE", _) => single(triangle.faces_front()),
        ("VFACE", _) => single(if triangle.faces_front() { 1.0 } else { -1.0 }),
        ("SV_BARYCENTRICS", _) => Some(padded(&weights.map(Number::from))),
        ("SV_COVERAGE" | "SV_INNERCOVERAGE", _) => single(fragment.is_covered),
        ("HELPERINVOCATION", _) => single(!fragment.is_covered),
        ("SV_PRIMITIVEID", None) => single(drawn.id),
        ("SV_SAMPLEINDEX" | "SV_VIEWID" | "SV_SHADINGRATE" | "DEVICEINDEX", _)
        | ("SV_RENDERTARGETARRAYINDEX" | "SV_VIEWPORTARRAYINDEX", None) => single(0_u32),
        (_, Some(first)) if row.modifiers.has(Modifiers::NO_INTERPOLATION) || !scalar::is_float(row.kind) => {
            Some(padded(first))
        }
        (_, Some(first)) => {
            let mut blended = padded(first);
            for (component, number) in blended.iter_mut().enumerate().take(first.len()) {
                *number = triangle.blend(&row.semantic, component, weights).into();
            }
            Some(blended)
        }
        (_, None) => None,
    }
}

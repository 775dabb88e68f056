//! The methods of images.

mod cube;
mod filter;
mod sample;

use super::Call;
use crate::interpret::ImageShape;
use crate::interpret::fault::Run;
use crate::interpret::machine::Machine;
use crate::interpret::memory::clock::Batch;
use crate::interpret::memory::region::NOWHERE;
use crate::interpret::values::Value;
use crate::interpret::values::scalar::{Kind, from_real};
use crate::intrinsics::{ImageOp, Role, SAMPLE_POSITIONS};
use crate::reflect::Dimension;
use crate::types::ImageKind;

impl Machine<'_> {
    /// A method of an image, or a `tex*` function.
    pub(super) fn image(&mut self, op: ImageOp, call: &Call) -> Run<Value> {
        let kind = match op {
            ImageOp::FullyMapped => return Ok(call.value(0).map(|status| u64::from(status != 0))),
            ImageOp::Legacy(dimension, _) => ImageKind::legacy(dimension),
            _ => self.image_type(call.args[0].ty, call.span)?.0,
        };
        self.report_resident(call)?;
        match op {
            ImageOp::Load => self.fetch(kind, call),
            ImageOp::Dimensions => self.image_dimensions(kind, call),
            ImageOp::SamplePosition => self.sample_position(call),
            _ => self.sample(op, kind, call),
        }
    }

    fn fetch(&mut self, kind: ImageKind, call: &Call) -> Run<Value> {
        let mut indices = match call.with_role(Role::Position).next() {
            Some(position) => position.value.clone(),
            None => self.own_pixels(call)?,
        };
        if let Some(offset) = call.with_role(Role::Offset).next() {
            let mut padded = offset.value.clone();
            padded.append(&Value::zeros(indices.cells() - padded.cells(), padded.width));
            indices = indices.zip(&padded, u64::wrapping_add);
        }
        if let Some(sample) = call.with_role(Role::Sample).next() {
            indices.append(&sample.value);
        }
        let place = self.texels_at(&call.args[0].value, kind, call.result, &indices, call.span)?;
        self.load(&place, call.span)
    }

    /// Where a subpass input is read.
    fn own_pixels(&self, call: &Call) -> Run<Value> {
        let Batch::Pixels(pixels) = self.clock.batch_at(self.clock.now) else {
            return Err(self.unsupported(call.span, "a subpass input outside a pixel shader"));
        };
        let along = |axis: usize| self.mask.active.iter().map(move |&lane| u64::from(pixels[lane][axis]));
        Ok(Value { width: self.mask.width(), bits: along(0).chain(along(1)).collect(), marks: Vec::new() })
    }

    /// The shape of each position's image, where it has one.
    fn images_of(&self, call: &Call) -> Run<Vec<Option<ImageShape>>> {
        let starts = self.addresses_of(&call.args[0].value, call.span, "image", |binding| binding.memory)?;
        starts
            .into_iter()
            .map(|start| (start != NOWHERE).then(|| self.image_at(start, call.span)).transpose())
            .collect()
    }

    fn image_dimensions(&mut self, kind: ImageKind, call: &Call) -> Run<Value> {
        let levels = call.with_role(Role::Level).next().map(|arg| &arg.value);
        if let Some(levels) = levels {
            self.require_defined(levels, call.span, "chooses a level")?;
        }
        let outputs: Vec<_> = call.args.iter().filter(|arg| arg.place.is_some()).collect();
        let mut answers = Value::zeros(outputs.len(), self.mask.width());
        let mut is_missing = vec![false; answers.width];
        for (at, image) in self.images_of(call)?.into_iter().enumerate() {
            let Some(image) = image else { continue };
            let level = levels.map_or(0, |levels| levels.get(0, at) as u32);
            is_missing[at] = level >= image.levels;
            for (cell, number) in measures(kind, image, level).into_iter().take(outputs.len()).enumerate() {
                answers.set(cell, at, number.into());
            }
        }
        self.mark_undefined(&mut answers, call.span, "the size of a missing level", |_, _, at| is_missing[at]);
        for (cell, output) in outputs.into_iter().enumerate() {
            self.write_out(Some(output), answers.slice(cell, 1))?;
        }
        Ok(self.nothing())
    }

    fn sample_position(&mut self, call: &Call) -> Run<Value> {
        let mut positions = Value::zeros(2, self.mask.width());
        for (at, image) in self.images_of(call)?.into_iter().enumerate() {
            let samples = image.map_or(0, |image| u64::from(image.samples));
            let sample = call.args[1].value.get(0, at);
            if sample < samples && samples <= 16 {
                for (cell, sixteenths) in SAMPLE_POSITIONS[(samples - 1 + sample) as usize].into_iter().enumerate() {
                    positions.set(cell, at, from_real(Kind::F32, f64::from(sixteenths) / 16.0));
                }
            }
            positions.taint(at, call.args[1].value.mark(0, at));
        }
        Ok(positions)
    }
}

/// All that `GetDimensions` can tell, in its order. A missing level has the size 0, as in Direct3D.
fn measures(kind: ImageKind, image: ImageShape, level: u32) -> Vec<u32> {
    let size = if level < image.levels { image.level_size(level) } else { [0; 3] };
    let mut numbers = size[..(kind.size_lanes() - u32::from(kind.arrayed)) as usize].to_vec();
    if kind.arrayed {
        numbers.push(if kind.dimension == Dimension::Cube { image.layers / 6 } else { image.layers });
    }
    numbers.push(if kind.multisampled { image.samples } else { image.levels });
    numbers
}

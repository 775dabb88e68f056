//! The methods and functions that read an image through a sampler.

use super::super::Call;
use super::super::quad::Axis;
use super::filter::{Colour, Texture};
use crate::Dialect;
use crate::diagnostic::Code;
use crate::interpret::fault::Run;
use crate::interpret::machine::Machine;
use crate::interpret::memory::region::{NOWHERE, region_of};
use crate::interpret::stage::Quads;
use crate::interpret::values::mark::{DEFINED, Mark};
use crate::interpret::values::scalar::{self, Kind};
use crate::interpret::values::{Value, arithmetic};
use crate::interpret::{Channel, Sampler};
use crate::intrinsics::{ImageOp, LegacyMode, Role};
use crate::reflect::Dimension;
use crate::syntax::ast::BinaryOp;
use crate::types::ImageKind;

/// Past this coordinate, the number of a texel overflows on a device.
const FARTHEST: f64 = 65536.0;

/// A call's operands, by what they are for. All but the offsets are floats.
struct Operands {
    coordinate: Value,
    reference: Option<Value>,
    level: Option<Value>,
    bias: Option<Value>,
    least_level: Option<Value>,
    gradients: Vec<Value>,
    offsets: Vec<Value>,
}

/// A cell of an operand. What it lacks is 0.
fn real(value: &Value, cell: usize, at: usize) -> f64 {
    if cell < value.cells() { scalar::to_real(Kind::F32, value.get(cell, at)) } else { 0.0 }
}

impl Operands {
    fn new(op: ImageOp, kind: ImageKind, call: &Call) -> Self {
        let all = |role| call.with_role(role).map(|arg| arg.value.clone());
        let width = call.args[0].value.width;
        let mut operands = Self {
            coordinate: all(Role::Position).next().unwrap_or_else(|| Value::empty(width)),
            reference: all(Role::Reference).next(),
            level: all(Role::Level).next(),
            bias: all(Role::Bias).next(),
            least_level: all(Role::Clamp).next(),
            gradients: all(Role::Gradient).collect(),
            offsets: all(Role::Offset).collect(),
        };
        match op {
            ImageOp::SampleLevelZero | ImageOp::Gather(_) => operands.level = Some(Value::zeros(1, width)),
            ImageOp::Legacy(_, mode) if mode != LegacyMode::Plain => {
                operands.take_w(mode, kind.spatial_lanes() as usize)
            }
            _ => {}
        }
        operands
    }

    /// The `tex*` functions have one more operand in the coordinate's `w`.
    fn take_w(&mut self, mode: LegacyMode, lanes: usize) {
        let w = self.coordinate.slice(3, 1);
        self.coordinate = self.coordinate.slice(0, lanes);
        match mode {
            LegacyMode::Bias => self.bias = Some(w),
            LegacyMode::Level => self.level = Some(w),
            _ => {
                self.coordinate =
                    arithmetic::binary(BinaryOp::Divide, Kind::F32, self.coordinate.clone(), &w.repeat(lanes))
            }
        }
    }

    fn offset(&self, index: usize, at: usize) -> [i64; 3] {
        let mut offset = [0; 3];
        if let Some(value) = self.offsets.get(index).or(self.offsets.first()) {
            for (cell, bits) in value.lane(at).into_iter().enumerate() {
                offset[cell] = bits as i64;
            }
        }
        offset
    }

    /// The level before it is clamped to those that exist.
    fn level(&self, texture: &Texture, position: [f64; 3], at: usize) -> f64 {
        let level = match (&self.level, &self.gradients[..]) {
            (Some(level), _) => real(level, 0, at),
            (None, [across, down]) => {
                let gradients = [across, down].map(|value| [0, 1, 2].map(|cell| real(value, cell, at)));
                texture.level_of_detail(position, gradients)
            }
            (None, _) => 0.0,
        };
        let biased =
            level + f64::from(texture.sampler.level_bias) + self.bias.as_ref().map_or(0.0, |bias| real(bias, 0, at));
        self.least_level.as_ref().map_or(biased, |least| biased.max(real(least, 0, at)))
    }

    /// A mark of any operand that matters.
    fn mark(&self, level_matters: bool, at: usize) -> Mark {
        let mut mattering: Vec<_> =
            [&self.coordinate].into_iter().chain(&self.reference).chain(&self.offsets).collect();
        if level_matters {
            mattering.extend(self.level.iter().chain(&self.bias).chain(&self.least_level).chain(&self.gradients));
        }
        mattering.into_iter().map(|value| value.any_mark(at)).max().unwrap_or(DEFINED)
    }

    fn read(&self, op: ImageOp, texture: &Texture, at: usize) -> Colour {
        let spatial = texture.kind.spatial_lanes() as usize;
        let position = [0, 1, 2].map(|cell| if cell < spatial { real(&self.coordinate, cell, at) } else { 0.0 });
        let point = texture.point(position, real(&self.coordinate, spatial, at));
        let level = self.level(texture, position, at);
        match op {
            ImageOp::LevelOfDetail(0) => [texture.clamp_level(level); 4],
            ImageOp::LevelOfDetail(_) => [level; 4],
            ImageOp::Gather(channel) => {
                [0, 1, 2, 3].map(|corner| texture.gather(point, corner, self.offset(corner, at))[channel as usize])
            }
            _ => texture.sample(point, level, self.offset(0, at)),
        }
    }
}

impl Machine<'_> {
    /// A sample, a gather or a query of the level of detail.
    pub(super) fn sample(&mut self, op: ImageOp, kind: ImageKind, call: &Call) -> Run<Value> {
        let mut operands = Operands::new(op, kind, call);
        // Where there are no derivatives, FXC's successors take the first level.
        let takes_first_level = self.quads == Quads::None && self.file.options.dialect == Dialect::Legacy;
        if operands.level.is_none() && operands.gradients.is_empty() && !takes_first_level {
            let position = operands.coordinate.slice(0, kind.spatial_lanes() as usize);
            for axis in [Axis::X, Axis::Y] {
                operands.gradients.push(self.difference(&position, Kind::F32, axis, false, call)?);
            }
        }
        if kind.dimension != Dimension::Cube {
            self.mark_undefined(
                &mut operands.coordinate,
                call.span,
                "a sample this far from its texture",
                |value, cell, at| !(-FARTHEST..FARTHEST).contains(&real(value, cell, at)),
            );
        }
        // Devices place a sample only to a fraction of a texel.
        self.jitter(&mut operands.coordinate, Kind::F32, true);
        let starts = self.addresses_of(&call.args[0].value, call.span, "image", |binding| binding.memory)?;
        let kinds = self.cells.kinds(call.result);
        let mut result = Value::zeros(kinds.len(), starts.len());
        for (at, &start) in starts.iter().enumerate().filter(|&(_, &start)| start != NOWHERE) {
            let Some(sampler) = self.sampler_of(kind, call, at, operands.reference.is_some())? else { continue };
            let image = match op {
                ImageOp::LevelOfDetail(_) => self.image_at(start, call.span)?,
                _ => self.require_like_format(start, kinds[0], call.span)?,
            };
            let mut reference = operands.reference.as_ref().map(|reference| real(reference, 0, at));
            if matches!(image.format.channel, Channel::Unorm8 | Channel::Unorm16) {
                reference = reference.map(|reference| reference.clamp(0.0, 1.0));
            }
            let bytes = &self.descriptors.regions[region_of(start)].bytes;
            let colour = operands.read(op, &Texture { bytes, image, kind, sampler, reference }, at);
            for (cell, (&kind, channel)) in kinds.iter().zip(colour).enumerate() {
                let stored = if scalar::is_float(kind) { Kind::F64 } else { Kind::I64 };
                let bits = scalar::convert(Kind::F64, stored, channel.to_bits());
                result.set(cell, at, scalar::convert(stored, kind, bits));
            }
            let level_matters =
                image.levels > 1 || sampler.minify != sampler.magnify || matches!(op, ImageOp::LevelOfDetail(_));
            result.taint(at, operands.mark(level_matters, at));
        }
        Ok(result)
    }

    fn sampler_of(&self, kind: ImageKind, call: &Call, at: usize, compares: bool) -> Run<Option<Sampler>> {
        let separate = if kind.combined { None } else { call.with_role(Role::Sampler).next() };
        let handles = &separate.unwrap_or(&call.args[0]).value;
        let sampler = self.bound(handles, at, call.span, "sampler", |binding| binding.sampler)?;
        if compares && sampler.is_some_and(|sampler| sampler.compare.is_none()) {
            return Err(self.fault(
                Code::TestSetup,
                call.span,
                format!("`{}` needs a sampler that compares", call.name),
            ));
        }
        Ok(sampler)
    }
}

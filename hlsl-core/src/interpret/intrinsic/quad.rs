//! What reads other lanes of a quad: derivatives and the quad operations.

use spirv::Op;

use super::Call;
use crate::diagnostic::Code;
use crate::interpret::fault::Run;
use crate::interpret::machine::Machine;
use crate::interpret::stage::Quads;
use crate::interpret::values::mark::Cause;
use crate::interpret::values::scalar::{Kind, from_real, is_float};
use crate::interpret::values::{Value, arithmetic};
use crate::syntax::ast::BinaryOp;

/// The bit of a lane's place in its quad that says right, or the one that says down.
#[derive(Clone, Copy)]
pub enum Axis {
    X = 1,
    Y = 2,
}

impl Machine<'_> {
    /// Gives each position the entries that `value` has in the lane `source(position, own lane)`.
    /// They are undefined where that lane is not active.
    pub(super) fn read_lanes(
        &mut self,
        value: &Value,
        call: &Call,
        source: impl Fn(usize, usize) -> Option<usize>,
    ) -> Value {
        let active = self.mask.active.clone();
        let mut result = Value::zeros(value.cells(), value.width);
        for (at, &lane) in active.iter().enumerate() {
            match source(at, lane).and_then(|source| active.binary_search(&source).ok()) {
                Some(from) => {
                    for cell in 0..value.cells() {
                        result.copy_entry(cell, at, value, cell, from);
                    }
                }
                None => result.taint(at, self.mark(call.span, Cause::InactiveLane(call.name))),
            }
        }
        result
    }

    /// Reads the lane of each quad whose place is `place(position, own place)`.
    pub(super) fn read_quad(&mut self, value: &Value, call: &Call, place: impl Fn(usize, usize) -> usize) -> Value {
        let quads = self.quads;
        self.read_lanes(value, call, |at, lane| Some(quads.member(lane, place(at, quads.place(lane)))))
    }

    /// The change of `value` along an axis: in each lane's own row or column if `is_fine`, else in the quad's first.
    pub(super) fn difference(
        &mut self,
        value: &Value,
        kind: Kind,
        axis: Axis,
        is_fine: bool,
        call: &Call,
    ) -> Run<Value> {
        if self.quads == Quads::None {
            let message =
                format!("`{}` needs derivatives, which only a pixel shader or a workgroup of quads has", call.name);
            return Err(self.fault(Code::WrongStage, call.span, message));
        }
        let bit = axis as usize;
        let kept = if is_fine { 3 ^ bit } else { 0 };
        let far = self.read_quad(value, call, |_, own| own & kept | bit);
        let near = self.read_quad(value, call, |_, own| own & kept);
        Ok(arithmetic::binary(BinaryOp::Subtract, kind, far, &near))
    }

    /// Plain `ddx` and `ddy` are coarse, as in Direct3D.
    pub(super) fn derivative(&mut self, op: Op, call: &Call) -> Run<Value> {
        let value = &call.args[0].value;
        let kind = call.kind;
        match op {
            Op::DPdx | Op::DPdxCoarse | Op::DPdxFine => self.difference(value, kind, Axis::X, op == Op::DPdxFine, call),
            Op::DPdy | Op::DPdyCoarse | Op::DPdyFine => self.difference(value, kind, Axis::Y, op == Op::DPdyFine, call),
            _ => {
                let without_sign = |change: Value| change.map(|bits| bits & !from_real(kind, -0.0));
                let across = without_sign(self.difference(value, kind, Axis::X, false, call)?);
                let down = without_sign(self.difference(value, kind, Axis::Y, false, call)?);
                Ok(arithmetic::binary(BinaryOp::Add, kind, across, &down))
            }
        }
    }

    /// `EvaluateAttributeSnapped`: follows the input's slopes from the pixel's centre.
    pub(super) fn snapped(&mut self, call: &Call) -> Run<Value> {
        let kind = call.kind;
        let mut result = call.value(0);
        if !is_float(kind) {
            return Ok(result);
        }
        for (cell, axis) in [Axis::X, Axis::Y].into_iter().enumerate() {
            // Only the low four bits count, as a signed number of sixteenths of a pixel.
            let distance = call.args[1]
                .value
                .slice(cell, 1)
                .map(|bits| from_real(kind, ((bits as i64) << 60 >> 60) as f64 / 16.0));
            let slope = self.difference(&call.args[0].value, kind, axis, true, call)?;
            let change = arithmetic::binary(BinaryOp::Multiply, kind, distance.repeat(slope.cells()), &slope);
            result = arithmetic::binary(BinaryOp::Add, kind, result, &change);
        }
        Ok(result)
    }
}

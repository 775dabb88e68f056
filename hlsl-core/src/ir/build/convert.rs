//! Builds conversions between scalar types, of numbers and of bits.

use spirv::Op;

use super::Builder;
use crate::fold;
use crate::ir::Operand::Ref;
use crate::ir::{Id, Inst};
use crate::types::Scalar;

impl Builder {
    /// The same bits as another type. The number of lanes follows from the widths.
    pub fn bitcast(&mut self, mut value: Id, to: Scalar) -> Id {
        let to = to.machine();
        let Inst { scalar: from, lanes, .. } = *self.inst(value);
        let ty = self.numeric(to, u32::from(lanes) * from.bits() / to.bits());
        if self.type_of(value) == ty {
            return value;
        }
        if self.is_constant(value)
            && from.bits() == to.bits()
            && let Some(folded) = self.bitcast_constant(value, to)
        {
            return folded;
        }
        if self.op(value) == Op::Bitcast {
            value = self.operand(value, 0);
        }
        if self.type_of(value) == ty { value } else { self.pure(Op::Bitcast, ty, &[Ref(value)]) }
    }

    /// Works on the bits that the module holds, since a NaN's would not survive `fold`'s form.
    fn bitcast_constant(&mut self, constant: Id, to: Scalar) -> Option<Id> {
        // A module extends a narrow number by its sign only if it is a signed integer.
        let stored_as = if to.is_float() { to.unsigned() } else { to };
        let mut results = Vec::new();
        for lane in 0..self.inst(constant).lanes {
            let part = self.extract(constant, lane.into());
            let stored = self.encoded_value(part)?;
            results.push(self.encoded_constant(to, fold::integer(stored_as, stored)));
        }
        Some(self.join(&results))
    }

    /// The same numbers as another type, by HLSL's rules.
    pub fn convert(&mut self, value: Id, to: Scalar) -> Id {
        let from = self.inst(value).scalar;
        let to = to.machine();
        if from == to {
            return value;
        }
        let ty = self.like(value, to);
        if let Some(folded) = self.fold_lanes(ty, &[value], |values| Some(fold::convert(from, to, values[0]))) {
            return folded;
        }
        if from.is_bool() {
            let one = self.number_like(ty, 1.0);
            let zero = self.number_like(ty, 0.0);
            return self.select(value, one, zero);
        }
        if to.is_bool() {
            let differs = if from.is_float() { Op::FUnordNotEqual } else { Op::INotEqual };
            return self.with_number(differs, value, 0.0);
        }
        let op = match (from.is_float(), to.is_float()) {
            (true, true) => Op::FConvert,
            (true, false) if to.is_signed() => Op::ConvertFToS,
            (true, false) => Op::ConvertFToU,
            (false, true) if from.is_signed() => Op::ConvertSToF,
            (false, true) => Op::ConvertUToF,
            (false, false) => return self.convert_integer(value, to),
        };
        self.pure(op, ty, &[Ref(value)])
    }

    /// Changes the width first, by the value's own sign, and then the sign.
    fn convert_integer(&mut self, mut value: Id, to: Scalar) -> Id {
        let from = self.inst(value).scalar;
        if from.bits() != to.bits() {
            let (op, resized) =
                if from.is_signed() { (Op::SConvert, to.signed()) } else { (Op::UConvert, to.unsigned()) };
            let ty = self.like(value, resized);
            value = self.pure(op, ty, &[Ref(value)]);
        }
        self.bitcast(value, to)
    }
}

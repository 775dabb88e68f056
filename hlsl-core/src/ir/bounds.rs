//! What a value's instructions show of its range.

use spirv::{GlslStd450Op as Glsl, Op};

use super::{Id, Module};
use crate::types::Scalar;

/// How many instructions deep a question is followed.
const DEEPEST_SEARCH: u32 = 4;

/// The least and the greatest value that any lane can have, both included.
#[derive(Clone, Copy)]
struct Bounds {
    least: i64,
    greatest: i64,
}

impl Bounds {
    const ANY: Self = Self { least: i32::MIN as i64, greatest: i32::MAX as i64 };

    /// A result that may not fit wraps around, and can then be anything.
    fn new(least: i64, greatest: i64) -> Self {
        if least < Self::ANY.least || greatest > Self::ANY.greatest { Self::ANY } else { Self { least, greatest } }
    }
}

impl Module {
    /// Whether it is sure that no lane of an `int` is negative.
    pub fn is_never_negative(&self, value: Id) -> bool {
        self.inst(value).scalar == Scalar::I32 && self.bounds(value, DEEPEST_SEARCH).least >= 0
    }

    /// Whether it is sure that each lane of a float is from 0 to 1, and so no NaN.
    pub fn is_saturated(&self, value: Id) -> bool {
        let value = self.splatted(value).unwrap_or(value);
        self.glsl_function(value) == Some(Glsl::NClamp)
            && self.uniform_value(self.operand(value, 3)) == Some(0)
            && self.uniform_value(self.operand(value, 4)) == Some(1f64.to_bits())
    }

    /// Those of a 32-bit integer, read as signed. A phi may still lack some of its values, so it is not looked into.
    fn bounds(&self, value: Id, depth: u32) -> Bounds {
        if depth == 0 || !matches!(self.inst(value).scalar, Scalar::I32 | Scalar::U32) {
            return Bounds::ANY;
        }
        if let Some(known) = self.uniform_value(value) {
            return Bounds::new(known as i64, known as i64);
        }
        let of = |position| self.bounds(self.operand(value, position), depth - 1);
        match self.op(value) {
            Op::Bitcast => of(0),
            Op::IAdd => Bounds::new(of(0).least + of(1).least, of(0).greatest + of(1).greatest),
            Op::ISub => match self.divisor_of_remainder(value) {
                Some(divisor) => Bounds::new(1 - divisor, divisor - 1),
                None => Bounds::new(of(0).least - of(1).greatest, of(0).greatest - of(1).least),
            },
            Op::BitwiseAnd if of(1).least >= 0 => Bounds::new(0, of(1).greatest),
            Op::UMod if of(1).least > 0 => Bounds::new(0, of(1).greatest - 1),
            _ => Bounds::ANY,
        }
    }

    /// `b`, if a difference is `a - a / b * b` for a positive constant `b`.
    fn divisor_of_remainder(&self, difference: Id) -> Option<i64> {
        let multiple = self.operand(difference, 1);
        if self.op(multiple) != Op::IMul {
            return None;
        }
        let quotient = self.operand(multiple, 0);
        let divisor = self.operand(multiple, 1);
        let is_remainder = self.op(quotient) == Op::SDiv
            && self.operand(quotient, 0) == self.operand(difference, 0)
            && self.operand(quotient, 1) == divisor;
        let divisor = self.uniform_value(divisor)? as i64;
        if is_remainder && divisor > 0 { Some(divisor) } else { None }
    }
}

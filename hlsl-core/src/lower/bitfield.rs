//! Reads and writes bitfields with shifts and masks, since Vulkan has its own instructions for 32 bits only.

use spirv::Op;

use crate::fold;
use crate::ir::{Builder, Id};

/// Where a bitfield lies in its storage unit, the integer that it shares with its neighbours.
#[derive(Clone, Copy, Debug)]
pub struct BitRange {
    pub first: u32,
    pub width: u32,
}

impl BitRange {
    /// The field's value, in the type of `unit`. It is extended by its sign if that type is signed.
    pub fn extract(self, ir: &mut Builder, unit: Id) -> Id {
        if self.width == 0 {
            return constant_like(ir, unit, 0);
        }
        let scalar = ir.inst(unit).scalar;
        let bits_above = scalar.bits() - self.first - self.width;
        if scalar.is_signed() {
            let raised = ir.with_number(Op::ShiftLeftLogical, unit, bits_above.into());
            return ir.with_number(Op::ShiftRightArithmetic, raised, (scalar.bits() - self.width).into());
        }
        let lowered = ir.with_number(Op::ShiftRightLogical, unit, self.first.into());
        let mask = constant_like(ir, unit, self.ones());
        if bits_above == 0 { lowered } else { ir.binary(Op::BitwiseAnd, lowered, mask) }
    }

    /// `unit`, with the low bits of `value` in the field.
    pub fn insert(self, ir: &mut Builder, unit: Id, value: Id) -> Id {
        let mask = self.ones() << self.first;
        let inside = constant_like(ir, unit, mask);
        let outside = constant_like(ir, unit, !mask);
        let value = ir.convert(value, ir.inst(unit).scalar);
        let placed = ir.with_number(Op::ShiftLeftLogical, value, self.first.into());
        let new_bits = ir.binary(Op::BitwiseAnd, placed, inside);
        let kept_bits = ir.binary(Op::BitwiseAnd, unit, outside);
        ir.binary(Op::BitwiseOr, kept_bits, new_bits)
    }

    fn ones(self) -> u64 {
        u64::MAX.unbounded_shr(64 - self.width)
    }
}

fn constant_like(ir: &mut Builder, unit: Id, bits: u64) -> Id {
    let scalar = ir.inst(unit).scalar;
    ir.constant(scalar, fold::integer(scalar, bits))
}

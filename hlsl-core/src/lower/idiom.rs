//! Sequences of operations on bits that one instruction does, with the same result.

use spirv::{GlslStd450Op as Glsl, Op};

use crate::ir::Operand::Ref;
use crate::ir::{Builder, Id, Lane};
use crate::types::Scalar;

const HALF_BITS: u64 = 16;

/// What is shifted and how far, if a `uint` is the result of shifting by a constant with `op`.
fn shifted(ir: &Builder, value: Id, op: Op) -> Option<(Id, u64)> {
    if ir.op(value) != op || ir.inst(value).scalar != Scalar::U32 {
        return None;
    }
    Some((ir.operand(value, 0), ir.uniform_value(ir.operand(value, 1))?))
}

/// `f16tof32` of a scalar. That of `word >> 16` is the other half of `word`.
pub fn unpack_half(ir: &mut Builder, word: Id) -> Id {
    let (word, lane) = match shifted(ir, word, Op::ShiftRightLogical) {
        Some((whole, HALF_BITS)) => (whole, 1),
        _ => (word, 0),
    };
    let pair_type = ir.numeric(Scalar::F32, 2);
    let pair = ir.glsl(Glsl::UnpackHalf2x16, pair_type, &[word]);
    ir.extract(pair, lane)
}

/// The float that a value is `f32tof16` of, if it is.
fn packed_half(ir: &Builder, value: Id) -> Option<Lane> {
    if ir.glsl_function(value) != Some(Glsl::PackHalf2x16) {
        return None;
    }
    let pair = ir.operand(value, 2);
    if ir.lane_value(pair, 1) == Some(0) { Some(Lane::of(pair, 0)) } else { None }
}

/// `low | high`, if that is `f32tof16(a) | f32tof16(b) << 16`.
pub fn packed_halves(ir: &mut Builder, low: Id, high: Id) -> Option<Id> {
    let (high, HALF_BITS) = shifted(ir, high, Op::ShiftLeftLogical)? else { return None };
    let pair = ir.gather(&[packed_half(ir, low)?, packed_half(ir, high)?]);
    Some(ir.glsl(Glsl::PackHalf2x16, ir.type_of(low), &[pair]))
}

/// `value & mask`, if that is `word >> first & mask` and takes a run of bits from the middle of `word`.
pub fn bit_field(ir: &mut Builder, value: Id, mask: Id) -> Option<Id> {
    let (word, first) = shifted(ir, value, Op::ShiftRightLogical)?;
    let mask = ir.uniform_value(mask)?;
    let width = mask.trailing_ones();
    if mask == 0 || mask >> width != 0 {
        return None;
    }
    if first + u64::from(width) >= 32 {
        return Some(value);
    }
    let operands = [Ref(word), Ref(ir.uint(first as u32)), Ref(ir.uint(width))];
    Some(ir.pure(Op::BitFieldUExtract, ir.type_of(value), &operands))
}

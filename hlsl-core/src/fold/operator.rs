//! Operators on constants.

use spirv::Op;

use super::{float, integer};
use crate::syntax::ast::BinaryOp;
use crate::types::Scalar;

/// The instruction for an operator on operands of `scalar`.
pub fn opcode(operator: BinaryOp, scalar: Scalar) -> Op {
    let by_type = |float, signed, unsigned| {
        if scalar.is_float() {
            float
        } else if scalar.is_signed() {
            signed
        } else {
            unsigned
        }
    };
    match operator {
        BinaryOp::And => Op::LogicalAnd,
        BinaryOp::Or => Op::LogicalOr,
        BinaryOp::BitAnd if scalar.is_bool() => Op::LogicalAnd,
        BinaryOp::BitOr if scalar.is_bool() => Op::LogicalOr,
        BinaryOp::Equal if scalar.is_bool() => Op::LogicalEqual,
        BinaryOp::NotEqual | BinaryOp::BitXor if scalar.is_bool() => Op::LogicalNotEqual,
        BinaryOp::Add => by_type(Op::FAdd, Op::IAdd, Op::IAdd),
        BinaryOp::Subtract => by_type(Op::FSub, Op::ISub, Op::ISub),
        BinaryOp::Multiply => by_type(Op::FMul, Op::IMul, Op::IMul),
        BinaryOp::Divide => by_type(Op::FDiv, Op::SDiv, Op::UDiv),
        BinaryOp::Remainder => by_type(Op::FRem, Op::SRem, Op::UMod),
        BinaryOp::ShiftLeft => Op::ShiftLeftLogical,
        BinaryOp::ShiftRight if scalar.is_signed() => Op::ShiftRightArithmetic,
        BinaryOp::ShiftRight => Op::ShiftRightLogical,
        BinaryOp::BitAnd => Op::BitwiseAnd,
        BinaryOp::BitOr => Op::BitwiseOr,
        BinaryOp::BitXor => Op::BitwiseXor,
        BinaryOp::Equal => by_type(Op::FOrdEqual, Op::IEqual, Op::IEqual),
        BinaryOp::NotEqual => by_type(Op::FUnordNotEqual, Op::INotEqual, Op::INotEqual),
        BinaryOp::Less => by_type(Op::FOrdLessThan, Op::SLessThan, Op::ULessThan),
        BinaryOp::LessEqual => by_type(Op::FOrdLessThanEqual, Op::SLessThanEqual, Op::ULessThanEqual),
        BinaryOp::Greater => by_type(Op::FOrdGreaterThan, Op::SGreaterThan, Op::UGreaterThan),
        BinaryOp::GreaterEqual => by_type(Op::FOrdGreaterThanEqual, Op::SGreaterThanEqual, Op::UGreaterThanEqual),
    }
}

/// The result of `op` on `a` and `b`, which are of type `scalar`.
///
/// `None` where the result is undefined, or the instruction is not one that folds.
pub fn binary(op: Op, scalar: Scalar, a: u64, b: u64) -> Option<u64> {
    // The operands as floats, and as signed integers.
    let (x, y) = (f64::from_bits(a), f64::from_bits(b));
    let (i, j) = (a as i64, b as i64);
    // HLSL shifts by the low bits of the amount.
    let shift = b as u32 & (scalar.bits() - 1);
    let wrap = |value: u64| integer(scalar, value);
    Some(match op {
        Op::FAdd => float(scalar, x + y),
        Op::FSub => float(scalar, x - y),
        Op::FMul => float(scalar, x * y),
        Op::FDiv => float(scalar, x / y),
        Op::FRem => float(scalar, x % y),
        Op::IAdd => wrap(a.wrapping_add(b)),
        Op::ISub => wrap(a.wrapping_sub(b)),
        Op::IMul => wrap(a.wrapping_mul(b)),
        Op::SDiv if b != 0 => wrap(i.wrapping_div(j) as u64),
        Op::SRem if b != 0 => wrap(i.wrapping_rem(j) as u64),
        Op::UDiv => a.checked_div(b)?,
        Op::UMod => a.checked_rem(b)?,
        Op::ShiftLeftLogical => wrap(a << shift),
        Op::ShiftRightLogical => wrap(integer(scalar.unsigned(), a) >> shift),
        Op::ShiftRightArithmetic if scalar.is_signed() => (i >> shift) as u64,
        Op::BitwiseAnd | Op::LogicalAnd => a & b,
        Op::BitwiseOr | Op::LogicalOr => a | b,
        Op::BitwiseXor => a ^ b,
        Op::IEqual | Op::LogicalEqual => u64::from(a == b),
        Op::INotEqual | Op::LogicalNotEqual => u64::from(a != b),
        Op::FOrdEqual => u64::from(x == y),
        Op::FUnordNotEqual => u64::from(x != y),
        Op::FOrdLessThan => u64::from(x < y),
        Op::FOrdLessThanEqual => u64::from(x <= y),
        Op::FOrdGreaterThan => u64::from(x > y),
        Op::FOrdGreaterThanEqual => u64::from(x >= y),
        Op::SLessThan => u64::from(i < j),
        Op::SLessThanEqual => u64::from(i <= j),
        Op::SGreaterThan => u64::from(i > j),
        Op::SGreaterThanEqual => u64::from(i >= j),
        Op::ULessThan => u64::from(a < b),
        Op::ULessThanEqual => u64::from(a <= b),
        Op::UGreaterThan => u64::from(a > b),
        Op::UGreaterThanEqual => u64::from(a >= b),
        _ => return None,
    })
}

/// The result of `op` on `a`, which is of type `scalar`. `None` if the instruction is not one that folds.
pub fn unary(op: Op, scalar: Scalar, a: u64) -> Option<u64> {
    Some(match op {
        Op::FNegate => a ^ (1 << 63),
        Op::SNegate => integer(scalar, a.wrapping_neg()),
        Op::Not => integer(scalar, !a),
        Op::LogicalNot => a ^ 1,
        Op::BitCount => integer(scalar.unsigned(), a).count_ones().into(),
        Op::BitReverse => integer(scalar, a.reverse_bits() >> (64 - scalar.bits())),
        Op::IsNan => u64::from(f64::from_bits(a).is_nan()),
        Op::IsInf => u64::from(f64::from_bits(a).is_infinite()),
        _ => return None,
    })
}

//! Arithmetic on constants, keyed on SPIR-V's opcodes so that the checker and the IR cannot disagree.
//!
//! A constant is a `u64`: 0 or 1 for a `bool`, an integer extended by its own sign, or the bits of an `f64`
//! that has been rounded to the type's precision.

mod half;

pub use half::{from_half, to_half};
use spirv::{GlslStd450Op as Glsl, Op};

use crate::syntax::ast::BinaryOp;
use crate::types::Scalar;

/// Wraps an integer to the width of `scalar`.
pub fn integer(scalar: Scalar, value: u64) -> u64 {
    let unused = 64 - scalar.bits();
    if scalar.is_signed() { (((value << unused) as i64) >> unused) as u64 } else { (value << unused) >> unused }
}

/// Rounds a number to the precision of `scalar`.
pub fn float(scalar: Scalar, value: f64) -> u64 {
    match scalar.bits() {
        16 => from_half(to_half(value)),
        32 => f64::from(value as f32),
        _ => value,
    }
    .to_bits()
}

/// The constant of any scalar type that is nearest to `value`.
pub fn number(scalar: Scalar, value: f64) -> u64 {
    convert(Scalar::F64, scalar, value.to_bits())
}

pub fn convert(from: Scalar, to: Scalar, bits: u64) -> u64 {
    let real = f64::from_bits(bits);
    match (from.is_float(), to.is_float()) {
        (true, true) => float(to, real),
        (true, false) if to.is_bool() => u64::from(real != 0.0),
        (true, false) => {
            let unused = 64 - to.bits();
            if to.is_signed() {
                (real as i64).clamp(i64::MIN >> unused, i64::MAX >> unused) as u64
            } else {
                (real as u64).min(u64::MAX >> unused)
            }
        }
        (false, true) => match (from.is_signed(), to.bits()) {
            (true, 32) => f64::from(bits as i64 as f32).to_bits(),
            (false, 32) => f64::from(bits as f32).to_bits(),
            (true, _) => float(to, bits as i64 as f64),
            (false, _) => float(to, bits as f64),
        },
        (false, false) if to.is_bool() => u64::from(bits != 0),
        (false, false) => integer(to, bits),
    }
}

/// The constant's bits as a module or a buffer holds them.
pub fn encode(scalar: Scalar, bits: u64) -> u64 {
    let real = f64::from_bits(bits);
    match (scalar.is_float(), scalar.bits()) {
        (true, 16) => to_half(real).into(),
        (true, 32) => (real as f32).to_bits().into(),
        _ => bits,
    }
}

pub fn decode(scalar: Scalar, stored: u64) -> u64 {
    match (scalar.is_float(), scalar.bits()) {
        (true, 16) => from_half(stored as u16).to_bits(),
        (true, 32) => f64::from(f32::from_bits(stored as u32)).to_bits(),
        (true, _) => stored,
        (false, _) => integer(scalar, stored),
    }
}

/// The instruction for an operator on operands of `scalar`.
pub fn opcode(operator: BinaryOp, scalar: Scalar) -> Op {
    let by_type = |float, signed, unsigned| match scalar {
        _ if scalar.is_float() => float,
        _ if scalar.is_signed() => signed,
        _ => unsigned,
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

/// `None` where the result is undefined, or the instruction is not one that folds.
pub fn binary(op: Op, scalar: Scalar, a: u64, b: u64) -> Option<u64> {
    let (x, y) = (f64::from_bits(a), f64::from_bits(b));
    let (i, j) = (a as i64, b as i64);
    let shift = b as u32 & (scalar.bits() - 1);
    let int = |value: u64| integer(scalar, value);
    Some(match op {
        Op::FAdd => float(scalar, x + y),
        Op::FSub => float(scalar, x - y),
        Op::FMul => float(scalar, x * y),
        Op::FDiv => float(scalar, x / y),
        Op::FRem => float(scalar, x % y),
        Op::IAdd => int(a.wrapping_add(b)),
        Op::ISub => int(a.wrapping_sub(b)),
        Op::IMul => int(a.wrapping_mul(b)),
        Op::SDiv if b != 0 => int(i.wrapping_div(j) as u64),
        Op::SRem if b != 0 => int(i.wrapping_rem(j) as u64),
        Op::UDiv => a.checked_div(b)?,
        Op::UMod => a.checked_rem(b)?,
        Op::ShiftLeftLogical => int(a << shift),
        Op::ShiftRightLogical => int(integer(scalar.unsigned(), a) >> shift),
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

pub fn unary(op: Op, scalar: Scalar, a: u64) -> Option<u64> {
    Some(match op {
        Op::FNegate => a ^ (1 << 63),
        Op::SNegate => integer(scalar, a.wrapping_neg()),
        Op::Not => integer(scalar, !a),
        Op::LogicalNot => a ^ 1,
        Op::IsNan => u64::from(f64::from_bits(a).is_nan()),
        Op::IsInf => u64::from(f64::from_bits(a).is_infinite()),
        _ => return None,
    })
}

/// The functions of GLSL.std.450 whose result is exact, and so the same on every machine.
pub fn glsl(op: Glsl, scalar: Scalar, args: &[u64]) -> Option<u64> {
    let arg = |index: usize| args.get(index).copied().unwrap_or(0);
    let (a, b, c) = (arg(0), arg(1), arg(2));
    let (x, y, z) = (f64::from_bits(a), f64::from_bits(b), f64::from_bits(c));
    let real = match op {
        Glsl::SAbs => return Some(integer(scalar, (a as i64).unsigned_abs())),
        Glsl::SSign => return Some((a as i64).signum() as u64),
        Glsl::SMin => return Some((a as i64).min(b as i64) as u64),
        Glsl::SMax => return Some((a as i64).max(b as i64) as u64),
        Glsl::SClamp => return Some((a as i64).max(b as i64).min(c as i64) as u64),
        Glsl::UMin => return Some(a.min(b)),
        Glsl::UMax => return Some(a.max(b)),
        Glsl::UClamp => return Some(a.max(b).min(c)),
        Glsl::FAbs => x.abs(),
        Glsl::NMin => x.min(y),
        Glsl::NMax => x.max(y),
        Glsl::NClamp => x.max(y).min(z),
        Glsl::Floor => x.floor(),
        Glsl::Ceil => x.ceil(),
        Glsl::Trunc => x.trunc(),
        Glsl::RoundEven => x.round_ties_even(),
        Glsl::Fract => x - x.floor(),
        Glsl::Step => f64::from(y >= x),
        Glsl::Sqrt if x >= 0.0 => x.sqrt(),
        Glsl::InverseSqrt if x > 0.0 => 1.0 / x.sqrt(),
        Glsl::Radians => x * (std::f64::consts::PI / 180.0),
        Glsl::Degrees => x * (180.0 / std::f64::consts::PI),
        Glsl::Exp2 if x.fract() == 0.0 && x.abs() < 1000.0 => power_of_two(x as i32),
        Glsl::Log2 if x.is_normal() && x > 0.0 => logarithm(x),
        Glsl::Pow if x > 0.0 && y.fract() == 0.0 && (0.0..=64.0).contains(&y) => (0..y as u32).fold(1.0, |p, _| p * x),
        _ => return None,
    };
    Some(float(scalar, real))
}

/// To base 2, of a positive normal number. It is a series because the platforms' own functions round differently.
fn logarithm(x: f64) -> f64 {
    let exponent = (x.to_bits() >> 52) as i32 - 1023;
    let fraction = x / power_of_two(exponent);
    let ratio = (fraction - 1.0) / (fraction + 1.0);
    let series = (0..20).rev().fold(0.0, |sum, term| sum * ratio * ratio + 1.0 / f64::from(2 * term + 1));
    f64::from(exponent) + 2.0 * ratio * series * std::f64::consts::LOG2_E
}

/// For exponents of normal `f64` numbers.
fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((exponent + 1023) as u64) << 52)
}

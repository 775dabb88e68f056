//! Arithmetic that naga refuses or misreads. It takes an operation's sign from its operands' types.

use std::ops::Range;

use spirv::{GlslStd450Op as Glsl, Op};

use super::operand;
use crate::collect::{CollectVec, PushAll};
use crate::fold;
use crate::ir::Operand::{Literal, Ref};
use crate::ir::{Builder, Id, Inst, Rewritten};
use crate::types::Scalar;

const EXPONENT_BITS: u32 = 0x7f80_0000;
const SIGNIFICAND_WIDTH: u32 = 23;

/// The position of the first argument of an `OpExtInst`.
const FIRST_ARGUMENT: usize = 2;

/// How an operation reads its integers.
#[derive(Clone, Copy, PartialEq)]
pub enum Sign {
    Signed,
    Unsigned,
}

impl Sign {
    /// That of an integer type.
    pub fn of(scalar: Scalar) -> Self {
        if scalar.is_signed() { Self::Signed } else { Self::Unsigned }
    }

    /// Whether an integer type has it.
    pub fn is_that_of(self, scalar: Scalar) -> bool {
        self == Self::of(scalar)
    }
}

/// Rewrites any instruction that is not about memory, images or waves.
pub fn rewrite(ir: &mut Builder, id: Id) -> Rewritten {
    let Inst { op, ty, scalar, lanes, .. } = *ir.inst(id);
    match op {
        Op::SNegate if !scalar.is_signed() => {
            let zero = ir.zero(ty);
            Rewritten::As(ir.binary(Op::ISub, zero, ir.operand(id, 0)))
        }
        Op::SDiv | Op::SRem => division(ir, id, Sign::Signed),
        Op::UDiv | Op::UMod => division(ir, id, Sign::Unsigned),
        Op::ShiftLeftLogical | Op::ShiftRightLogical | Op::ShiftRightArithmetic => shift(ir, id),
        Op::VectorExtractDynamic | Op::VectorInsertDynamic => {
            let index = ir.operands(id).len() - 1;
            operand::make_uint(ir, id, index);
            Rewritten::Kept
        }
        Op::LogicalAnd | Op::LogicalOr if lanes > 1 => {
            let left = Ref(ir.operand(id, 0));
            let right = Ref(ir.operand(id, 1));
            let choice = if op == Op::LogicalAnd { [left, right, left] } else { [left, left, right] };
            Rewritten::As(ir.pure(Op::Select, ty, &choice))
        }
        // naga panics on these when it writes for Metal or Direct3D.
        Op::ConvertFToS | Op::ConvertFToU if scalar.bits() == 16 => {
            let wide = if op == Op::ConvertFToS { Scalar::I32 } else { Scalar::U32 };
            let whole = ir.convert(ir.operand(id, 0), wide);
            Rewritten::As(ir.convert(whole, scalar))
        }
        Op::FUnordNotEqual => {
            let is_equal = ir.binary(Op::FOrdEqual, ir.operand(id, 0), ir.operand(id, 1));
            Rewritten::As(ir.unary(Op::LogicalNot, is_equal))
        }
        // WGSL has neither, and Metal assumes that floats are finite.
        Op::IsNan | Op::IsInf if ir.inst(ir.operand(id, 0)).scalar != Scalar::F64 => {
            let magnitude = magnitude(ir, ir.operand(id, 0));
            let test = if op == Op::IsNan { Op::UGreaterThan } else { Op::IEqual };
            Rewritten::As(ir.with_number(test, magnitude, EXPONENT_BITS.into()))
        }
        Op::CompositeExtract if ir.glsl_function(ir.operand(id, 0)) == Some(Glsl::FrexpStruct) => {
            let argument = ir.operand(ir.operand(id, 0), FIRST_ARGUMENT);
            let member = ir.operands(id)[1].word() as usize;
            let part = frexp(ir, argument)[member];
            Rewritten::As(ir.convert(part, scalar))
        }
        Op::ExtInst => glsl_call(ir, id),
        _ => Rewritten::Kept,
    }
}

/// naga refuses to divide by a constant zero.
fn division(ir: &mut Builder, id: Id, sign: Sign) -> Rewritten {
    let divisor = ir.operand(id, 1);
    if (0..ir.inst(divisor).lanes).any(|lane| ir.lane_value(divisor, lane.into()) == Some(0)) {
        operand::hide(ir, id, 1);
    }
    with_sign(ir, id, sign, 0..2)
}

fn shift(ir: &mut Builder, id: Id) -> Rewritten {
    operand::make_uint(ir, id, 1);
    match ir.op(id) {
        Op::ShiftRightArithmetic => with_sign(ir, id, Sign::Signed, 0..1),
        Op::ShiftRightLogical => with_sign(ir, id, Sign::Unsigned, 0..1),
        _ => Rewritten::Kept,
    }
}

fn glsl_call(ir: &mut Builder, id: Id) -> Rewritten {
    use Glsl::*;
    let args = FIRST_ARGUMENT..ir.operands(id).len();
    match ir.glsl_function(id) {
        Some(SAbs | SSign | SMin | SMax | SClamp | FindSMsb) => with_sign(ir, id, Sign::Signed, args),
        Some(UMin | UMax | UClamp | FindUMsb) => with_sign(ir, id, Sign::Unsigned, args),
        Some(function @ (Normalize | Reflect | Refract | FaceForward)) if ir.inst(id).lanes == 1 => {
            Rewritten::As(on_vectors(ir, id, function))
        }
        _ => Rewritten::Kept,
    }
}

/// WGSL has the geometric functions only for vectors, so each scalar gets a second lane of zero.
fn on_vectors(ir: &mut Builder, call: Id, function: Glsl) -> Id {
    let zero = ir.number_like(call, 0.0);
    let mut args = ir.references(call).skip(1).collect_vec();
    // The last argument of `refract` is a ratio, which stays a scalar.
    let vector_count = if function == Glsl::Refract { 2 } else { args.len() };
    for arg in args.iter_mut().take(vector_count) {
        *arg = ir.join(&[*arg, zero]);
    }
    let result = ir.math(function, &args);
    ir.extract(result, 0)
}

/// Gives the result, and the operands at `positions`, the sign that the instruction means.
fn with_sign(ir: &mut Builder, id: Id, sign: Sign, positions: Range<usize>) -> Rewritten {
    let own = ir.inst(id).scalar;
    let wanted = if sign == Sign::Signed { own.signed() } else { own.unsigned() };
    if own == wanted && positions.clone().all(|at| ir.inst(ir.operand(id, at)).scalar == wanted) {
        return Rewritten::Kept;
    }
    let mut operands = ir.operands(id).to_vec();
    for at in positions {
        operands[at] = Ref(ir.bitcast(ir.operand(id, at), wanted));
    }
    let ty = ir.like(id, wanted);
    let result = ir.pure(ir.op(id), ty, &operands);
    Rewritten::As(ir.bitcast(result, own))
}

/// The bits of a number as a `float`, without its sign.
fn magnitude(ir: &mut Builder, value: Id) -> Id {
    let single = ir.convert(value, Scalar::F32);
    let bits = ir.bitcast(single, Scalar::U32);
    ir.with_number(Op::BitwiseAnd, bits, i32::MAX.into())
}

/// The members of `FrexpStruct`: the significand and the exponent. A denormal counts as zero, as in Direct3D.
fn frexp(ir: &mut Builder, value: Id) -> [Id; 2] {
    const HALF: u32 = 0.5f32.to_bits();
    let single = ir.convert(value, Scalar::F32);
    let magnitude = magnitude(ir, value);
    let biased_exponent = ir.with_number(Op::ShiftRightLogical, magnitude, SIGNIFICAND_WIDTH.into());
    let is_zero = ir.with_number(Op::IEqual, biased_exponent, 0.0);
    let bits = ir.bitcast(single, Scalar::U32);
    let sign_and_fraction = ir.with_number(Op::BitwiseAnd, bits, (!EXPONENT_BITS).into());
    let significand = ir.with_number(Op::BitwiseOr, sign_and_fraction, HALF.into());
    let exponent = ir.with_number(Op::ISub, biased_exponent, (HALF >> SIGNIFICAND_WIDTH).into());
    let mut unless_zero = |bits: Id, scalar: Scalar| {
        let zero = ir.number_like(bits, 0.0);
        let chosen = ir.select(is_zero, zero, bits);
        ir.bitcast(chosen, scalar)
    };
    [unless_zero(significand, Scalar::F32), unless_zero(exponent, Scalar::I32)]
}

/// Replaces a selector that is not 32 bits wide by the number of its case, counted from 1.
pub fn narrow_switch(ir: &mut Builder, switch: Id) {
    let selector = ir.operand(switch, 0);
    let scalar = ir.inst(selector).scalar;
    if scalar.bits() == 32 {
        return;
    }
    let default = ir.operand(switch, 1);
    let mut chosen = ir.uint(0);
    let mut cases = Vec::new();
    for (number, case) in (1..).zip(ir.switch_cases(switch)) {
        let value = ir.constant(scalar, fold::integer(scalar, case.value));
        let if_equal = ir.uint(number);
        let is_equal = ir.binary(Op::IEqual, selector, value);
        chosen = ir.select(is_equal, if_equal, chosen);
        cases.push_all([Literal(number), Ref(case.label)]);
    }
    ir.set_operands(switch, &[&[Ref(chosen), Ref(default)], &cases[..]].concat());
}

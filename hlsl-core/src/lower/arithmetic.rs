//! Arithmetic on scalars and vectors that takes several instructions, or an opcode that depends on the type.

use spirv::{GlslStd450Op, Op};

use crate::collect::CollectVec;
use crate::ir::Operand::Ref;
use crate::ir::{Builder, Id};
use crate::types::Scalar;

/// How several `bool`s become one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quantifier {
    All,
    Any,
}

impl Quantifier {
    /// The instruction that joins two `bool`s.
    pub fn connective(self) -> Op {
        match self {
            Self::All => Op::LogicalAnd,
            Self::Any => Op::LogicalOr,
        }
    }

    /// Whether all, or any, of a vector's lanes are true.
    pub fn of_lanes(self, ir: &mut Builder, vector: Id) -> Id {
        if ir.inst(vector).lanes <= 1 || ir.is_constant(vector) {
            return reduce_lanes(ir, vector, |ir, a, b| ir.binary(self.connective(), a, b));
        }
        let op = match self {
            Self::All => Op::All,
            Self::Any => Op::Any,
        };
        let boolean = ir.numeric(Scalar::Bool, 1);
        ir.pure(op, boolean, &[Ref(vector)])
    }
}

/// Joins a vector's lanes, from the first to the last.
pub fn reduce_lanes(ir: &mut Builder, vector: Id, mut join: impl FnMut(&mut Builder, Id, Id) -> Id) -> Id {
    let mut total = ir.extract(vector, 0);
    for lane in 1..u32::from(ir.inst(vector).lanes) {
        let next = ir.extract(vector, lane);
        total = join(ir, total, next);
    }
    total
}

/// Applies `work` to each lane of vectors that have one length.
pub fn each_lane(ir: &mut Builder, vectors: &[Id], mut work: impl FnMut(&mut Builder, &[Id]) -> Id) -> Id {
    let mut results = Vec::new();
    for lane in 0..u32::from(ir.inst(vectors[0]).lanes) {
        let scalars = vectors.iter().map(|&vector| ir.extract(vector, lane)).collect_vec();
        results.push(work(ir, &scalars));
    }
    ir.join(&results)
}

/// The sum of integers or of floats.
pub fn add(ir: &mut Builder, a: Id, b: Id) -> Id {
    let op = if ir.inst(a).scalar.is_float() { Op::FAdd } else { Op::IAdd };
    ir.binary(op, a, b)
}

/// The product of integers or of floats, lane by lane.
pub fn multiply(ir: &mut Builder, a: Id, b: Id) -> Id {
    let op = if ir.inst(a).scalar.is_float() { Op::FMul } else { Op::IMul };
    ir.binary(op, a, b)
}

/// The dot product. `OpDot` takes only vectors of floats, and is not folded.
pub fn dot(ir: &mut Builder, a: Id, b: Id) -> Id {
    let scalar = ir.inst(a).scalar;
    let is_constant = ir.is_constant(a) && ir.is_constant(b);
    if scalar.is_float() && ir.inst(a).lanes > 1 && !is_constant {
        let ty = ir.numeric(scalar, 1);
        return ir.pure(Op::Dot, ty, &[Ref(a), Ref(b)]);
    }
    let products = multiply(ir, a, b);
    reduce_lanes(ir, products, add)
}

/// Clamps floats or signed integers. A NaN becomes `low`.
pub fn clamp(ir: &mut Builder, x: Id, low: f64, high: f64) -> Id {
    let op = if ir.inst(x).scalar.is_float() { GlslStd450Op::NClamp } else { GlslStd450Op::SClamp };
    let low = ir.number_like(x, low);
    let high = ir.number_like(x, high);
    ir.math(op, &[x, low, high])
}

/// `clamp` of floats. Where the bounds allow it, that is a maximum and `saturate`, which costs a GPU nothing.
pub fn clamp_between(ir: &mut Builder, x: Id, low: Id, high: Id) -> Id {
    if ir.uniform_value(high) == Some(1f64.to_bits()) && ir.is_saturated(low) {
        let raised = ir.math(GlslStd450Op::NMax, &[x, low]);
        return clamp(ir, raised, 0.0, 1.0);
    }
    ir.math(GlslStd450Op::NClamp, &[x, low, high])
}

/// `a % b`. Vulkan leaves `OpSRem` undefined for negative operands.
pub fn signed_remainder(ir: &mut Builder, a: Id, b: Id) -> Id {
    if ir.is_never_negative(a) && ir.is_never_negative(b) {
        let a = ir.bitcast(a, Scalar::U32);
        let b = ir.bitcast(b, Scalar::U32);
        let remainder = ir.binary(Op::UMod, a, b);
        return ir.bitcast(remainder, Scalar::I32);
    }
    if ir.inst(a).scalar == Scalar::I32
        && let Some(divisor @ 1..0x8000_0000) = ir.uniform_value(b)
        && divisor.is_power_of_two()
    {
        // The low bits are the remainder, once a negative number has been moved up to round towards zero.
        let mask = ir.number_like(a, (divisor - 1) as f64);
        let signs = ir.with_number(Op::ShiftRightArithmetic, a, 31.0);
        let bias = ir.binary(Op::BitwiseAnd, signs, mask);
        let moved = ir.binary(Op::IAdd, a, bias);
        let low_bits = ir.binary(Op::BitwiseAnd, moved, mask);
        return ir.binary(Op::ISub, low_bits, bias);
    }
    let quotient = ir.binary(Op::SDiv, a, b);
    let multiple = ir.binary(Op::IMul, quotient, b);
    ir.binary(Op::ISub, a, multiple)
}

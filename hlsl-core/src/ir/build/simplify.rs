//! Builds arithmetic on scalars and vectors, folding constants and dropping what changes nothing.

use spirv::{GlslStd450Op, Op};

use super::Builder;
use crate::fold;
use crate::ir::Operand::{Literal, Ref};
use crate::ir::{Id, Inst, opcode};
use crate::types::Scalar;

/// 1.0 in `fold`'s form.
const FLOAT_ONE: u64 = 1f64.to_bits();

/// No operation that folds has more operands.
const MOST_OPERANDS: usize = 3;

impl Builder {
    /// An operation on one operand. The result has its type, or is `bool` for a test.
    pub fn unary(&mut self, op: Op, operand: Id) -> Id {
        let is_own_inverse = matches!(op, Op::LogicalNot | Op::Not | Op::FNegate | Op::SNegate);
        if is_own_inverse && self.op(operand) == op {
            return self.operand(operand, 0);
        }
        let scalar = self.inst(operand).scalar;
        let is_test = matches!(op, Op::IsNan | Op::IsInf);
        let ty = if is_test { self.like(operand, Scalar::Bool) } else { self.type_of(operand) };
        match self.fold_lanes(ty, &[operand], |values| fold::unary(op, scalar, values[0])) {
            Some(folded) => folded,
            None => self.pure(op, ty, &[Ref(operand)]),
        }
    }

    /// An operation on two operands. The result has the type of `left`, or is `bool` for a comparison.
    pub fn binary(&mut self, op: Op, mut left: Id, mut right: Id) -> Id {
        let scalar = self.inst(left).scalar;
        let ty = if opcode::is_comparison(op) { self.like(left, Scalar::Bool) } else { self.type_of(left) };
        if self.is_constant(left) || self.is_constant(right) {
            let compute = |values: &[u64]| fold::binary(op, scalar, values[0], values[1]);
            if let Some(folded) = self.fold_lanes(ty, &[left, right], compute) {
                return folded;
            }
            if let Some(simpler) = self.identity(op, left, right) {
                return simpler;
            }
        }
        // One order, with a constant last, lets `a + b` and `b + a` be shared.
        let commutes = matches!(op, Op::IAdd | Op::IMul | Op::FAdd | Op::FMul | Op::BitwiseAnd | Op::BitwiseOr);
        if commutes && (self.is_constant(left), left) > (self.is_constant(right), right) {
            std::mem::swap(&mut left, &mut right);
        }
        // `(a + 1) + 2` is `a + 3`.
        if matches!(op, Op::IAdd)
            && matches!(self.op(left), Op::IAdd)
            && self.is_constant(right)
            && self.is_constant(self.operand(left, 1))
            && self.type_of(self.operand(left, 1)) == self.type_of(right)
        {
            let total = self.binary(op, self.operand(left, 1), right);
            return self.binary(op, self.operand(left, 0), total);
        }
        // Drivers cancel two divisions only if no sign is between them.
        if matches!(op, Op::FDiv) && self.op(right) == Op::FNegate && self.op(self.operand(right, 0)) == Op::FDiv {
            let quotient = self.pure(op, ty, &[Ref(left), Ref(self.operand(right, 0))]);
            return self.unary(Op::FNegate, quotient);
        }
        if op == Op::FMul {
            if let Some(factor) = self.only_scalar(right) {
                return self.pure(Op::VectorTimesScalar, ty, &[Ref(left), Ref(factor)]);
            }
            if let Some(factor) = self.only_scalar(left) {
                return self.pure(Op::VectorTimesScalar, ty, &[Ref(right), Ref(factor)]);
            }
        }
        self.pure(op, ty, &[Ref(left), Ref(right)])
    }

    /// The scalar that is in each lane of a vector, if one is.
    fn only_scalar(&mut self, vector: Id) -> Option<Id> {
        if !matches!(self.op(vector), Op::VectorShuffle) {
            return self.splatted(vector);
        }
        let lanes = &self.operands(vector)[2..];
        lanes.iter().all(|&lane| lane == lanes[0]).then(|| self.extract(vector, 0))
    }

    /// [`Self::binary`], with `number` in each lane of the right operand.
    pub fn with_number(&mut self, op: Op, left: Id, number: f64) -> Id {
        let right = self.number_like(left, number);
        self.binary(op, left, right)
    }

    /// The result of an operation, where a constant operand makes it a value that exists already.
    fn identity(&self, op: Op, left: Id, right: Id) -> Option<Id> {
        use Op::*;
        match (op, self.uniform_value(left), self.uniform_value(right)) {
            // An operand that changes nothing.
            (IAdd | BitwiseOr | BitwiseXor | LogicalOr, Some(0), _) => Some(right),
            (IAdd | BitwiseOr | BitwiseXor | LogicalOr | ISub | FSub, _, Some(0)) => Some(left),
            (ShiftLeftLogical | ShiftRightLogical | ShiftRightArithmetic, _, Some(0)) => Some(left),
            (IMul | LogicalAnd, Some(1), _) | (FMul, Some(FLOAT_ONE), _) => Some(right),
            (IMul | LogicalAnd | UDiv | SDiv, _, Some(1)) | (FMul | FDiv, _, Some(FLOAT_ONE)) => Some(left),
            // An operand that decides the result.
            (IMul | BitwiseAnd | LogicalAnd, Some(0), _) | (LogicalOr, Some(1), _) => Some(left),
            (IMul | BitwiseAnd | LogicalAnd, _, Some(0)) | (LogicalOr, _, Some(1)) => Some(right),
            (INotEqual | FUnordNotEqual, _, Some(0)) => self.converted_bool(left),
            _ => None,
        }
    }

    /// The `bool` that a number was converted from, if it was.
    fn converted_bool(&self, number: Id) -> Option<Id> {
        if self.op(number) != Op::Select {
            return None;
        }
        let if_true = self.uniform_value(self.operand(number, 1))?;
        let if_false = self.uniform_value(self.operand(number, 2))?;
        (matches!(if_true, 1 | FLOAT_ONE) && if_false == 0).then(|| self.operand(number, 0))
    }

    /// A call of a function of GLSL.std.450.
    pub fn glsl(&mut self, function: GlslStd450Op, ty: Id, args: &[Id]) -> Id {
        let scalar = self.inst(args[0]).scalar;
        if let Some(folded) = self.fold_lanes(ty, args, |values| fold::glsl(function, scalar, values)) {
            return folded;
        }
        let set = match self.module.glsl_set {
            Some(set) => set,
            None => self.import("GLSL.std.450"),
        };
        self.module.glsl_set = Some(set);
        let mut operands = vec![Ref(set), Literal(function as u32)];
        for &arg in args {
            operands.push(Ref(arg));
        }
        self.pure(Op::ExtInst, ty, &operands)
    }

    /// A call of a function of GLSL.std.450 whose result has the type of its first operand.
    pub fn math(&mut self, function: GlslStd450Op, args: &[Id]) -> Id {
        self.glsl(function, self.type_of(args[0]), args)
    }

    /// A choice between scalars or vectors. A scalar condition chooses for all lanes.
    pub fn select(&mut self, mut condition: Id, accept: Id, reject: Id) -> Id {
        match self.uniform_value(condition) {
            Some(0) => return reject,
            Some(_) => return accept,
            None if accept == reject => return accept,
            None => {}
        }
        let Inst { ty, scalar, lanes, .. } = *self.inst(accept);
        if self.inst(condition).lanes == 1 {
            condition = self.splat(condition, lanes.into());
        }
        if lanes > 0 && scalar.is_bool() {
            match (self.uniform_value(accept), self.uniform_value(reject)) {
                (_, Some(0)) => return self.binary(Op::LogicalAnd, condition, accept),
                (Some(1), _) => return self.binary(Op::LogicalOr, condition, reject),
                (Some(0), Some(1)) => return self.unary(Op::LogicalNot, condition),
                _ => {}
            }
        }
        let choose = |values: &[u64]| Some(if values[0] != 0 { values[1] } else { values[2] });
        match self.fold_lanes(ty, &[condition, accept, reject], choose) {
            Some(folded) => folded,
            None => self.pure(Op::Select, ty, &[Ref(condition), Ref(accept), Ref(reject)]),
        }
    }

    /// Applies `compute` lane by lane, if all of `args` are constants with as many lanes as `ty`.
    pub(super) fn fold_lanes(&mut self, ty: Id, args: &[Id], compute: impl Fn(&[u64]) -> Option<u64>) -> Option<Id> {
        let Inst { scalar, lanes, .. } = *self.inst(ty);
        for &arg in args {
            if !self.is_constant(arg) || self.inst(arg).lanes != lanes || lanes == 0 {
                return None;
            }
        }
        let mut results = Vec::with_capacity(lanes.into());
        for lane in 0..u32::from(lanes) {
            let mut values = [0; MOST_OPERANDS];
            for (value, &arg) in values.iter_mut().zip(args) {
                *value = self.lane_value(arg, lane)?;
            }
            let result = compute(&values[..args.len()])?;
            results.push(self.constant(scalar, result));
        }
        Some(self.join(&results))
    }
}

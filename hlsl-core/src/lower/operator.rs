//! The unary and binary operators.

use spirv::Op;

use super::Lowerer;
use super::arithmetic::{Quantifier, signed_remainder};
use super::idiom::{bit_field, packed_halves};
use super::value::Value;
use crate::collect::CollectVec;
use crate::fold;
use crate::ir::Id;
use crate::ir::Operand::Ref;
use crate::syntax::ast::{BinaryOp, UnaryOp};
use crate::types::{Scalar, TypeId};

impl Lowerer<'_> {
    /// `ty` is that of the operand and of the result.
    pub(super) fn unary(&mut self, op: UnaryOp, value: Value, ty: TypeId) -> Value {
        let opcode = match op {
            UnaryOp::Plus => return value,
            UnaryOp::Negate if ty.numeric().is_some_and(|(scalar, _)| scalar.is_float()) => Op::FNegate,
            UnaryOp::Negate => Op::SNegate,
            UnaryOp::Not => Op::LogicalNot,
            UnaryOp::Complement => Op::Not,
        };
        let old_len = self.ir.len();
        let result = self.by_rows(&[(&value, ty)], |this, row| this.ir.unary(opcode, row[0]));
        self.relax(old_len, ty);
        result
    }

    /// `ty` is that of both operands. What is no number can only be compared with `==` and `!=`.
    pub(super) fn binary(&mut self, op: BinaryOp, a: &Value, b: &Value, ty: TypeId) -> Value {
        let Some((scalar, shape)) = ty.numeric() else {
            let equal = self.are_equal(a, b, ty);
            return Value::Id(if op == BinaryOp::Equal { equal } else { self.ir.unary(Op::LogicalNot, equal) });
        };
        let old_len = self.ir.len();
        let is_matrix = shape.grid().is_some();
        let result = if !is_matrix && let (&Value::Id(a), &Value::Id(b)) = (a, b) {
            Value::Id(self.vector_binary(op, scalar, a, b))
        } else if is_matrix
            && op == BinaryOp::Multiply
            && scalar.is_float()
            && let Some(scaled) = self.scaled_matrix(a, b, ty).or_else(|| self.scaled_matrix(b, a, ty))
        {
            scaled
        } else {
            self.by_rows(&[(a, ty), (b, ty)], |this, row| this.vector_binary(op, scalar, row[0], row[1]))
        };
        self.relax(old_len, ty);
        result
    }

    /// Whether every scalar of `a` equals that of `b`.
    fn are_equal(&mut self, a: &Value, b: &Value, ty: TypeId) -> Id {
        let mut all_equal = self.ir.boolean(true);
        if let Some((scalar, shape)) = self.types.arithmetic(ty)
            && shape.grid().is_none()
        {
            let lanes = self.binary(BinaryOp::Equal, a, b, TypeId::new(scalar, shape));
            let lanes = self.id(&lanes, TypeId::new(Scalar::Bool, shape));
            return Quantifier::All.of_lanes(&mut self.ir, lanes);
        }
        let a_members = self.members(a, ty);
        let b_members = self.members(b, ty);
        for (index, (a, b)) in (0..).zip(a_members.iter().zip(&b_members)) {
            let equal = self.are_equal(a, b, self.types.member(ty, index));
            all_equal = self.ir.binary(Op::LogicalAnd, all_equal, equal);
        }
        all_equal
    }

    /// The product as one instruction, if `factor` has the same scalar everywhere.
    fn scaled_matrix(&mut self, matrix: &Value, factor: &Value, ty: TypeId) -> Option<Value> {
        let (&Value::Id(matrix), Value::Aggregate(_)) = (matrix, factor) else { return None };
        let scalars = self.scalars(factor, ty);
        let sources = scalars.into_iter().map(|lane| self.ir.lane(lane.value, lane.index)).collect_vec();
        if sources.iter().any(|&source| source != sources[0]) {
            return None;
        }
        let factor = self.ir.gather(&sources[..1]);
        Some(Value::Id(self.ir.pure(Op::MatrixTimesScalar, self.ir.type_of(matrix), &[Ref(matrix), Ref(factor)])))
    }

    /// An operator on two scalars or vectors of `scalar`.
    fn vector_binary(&mut self, op: BinaryOp, scalar: Scalar, a: Id, mut b: Id) -> Id {
        // HLSL takes a shift's distance modulo the width, where SPIR-V leaves the result undefined.
        if matches!(op, BinaryOp::ShiftLeft | BinaryOp::ShiftRight) {
            b = self.ir.with_number(Op::BitwiseAnd, b, (scalar.machine().bits() - 1).into());
        }
        let opcode = fold::opcode(op, scalar);
        let special = match opcode {
            Op::SRem => Some(signed_remainder(&mut self.ir, a, b)),
            Op::BitwiseOr => packed_halves(&mut self.ir, a, b).or_else(|| packed_halves(&mut self.ir, b, a)),
            Op::BitwiseAnd if !self.is_wgpu() => bit_field(&mut self.ir, a, b),
            _ => None,
        };
        match special {
            Some(result) => result,
            None => self.ir.binary(opcode, a, b),
        }
    }
}

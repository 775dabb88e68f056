//! Evaluates expressions, as values or as places.

use spirv::Op;

use super::Lowerer;
use super::place::{Part, Place};
use super::value::Value;
use crate::ir::Operand::Ref;
use crate::ir::{Flags, Id};
use crate::syntax::ast::{BinaryOp, Modifiers, UnaryOp};
use crate::typed::{ExprId, ExprKind, Swizzle};
use crate::types::{Object, Scalar, Type, TypeId};
use crate::{fold, limits};

impl<'p> Lowerer<'p> {
    pub(super) fn eval_id(&mut self, expr: ExprId) -> Id {
        match self.eval(expr) {
            Value::Id(id) => id,
            value => self.id(&value, self.program[expr].ty),
        }
    }

    pub(super) fn eval(&mut self, id: ExprId) -> Value {
        self.depth += 1;
        if self.depth > limits::LOWERING_DEPTH {
            self.stop(format!(
                "with its calls inlined, this expression nests more than {} deep",
                limits::LOWERING_DEPTH
            ));
        }
        let value = if self.spend(1) { self.evaluate(id) } else { Value::Undefined };
        self.depth -= 1;
        value
    }

    fn evaluate(&mut self, id: ExprId) -> Value {
        let program = self.program;
        let expr = &program.exprs[id];
        let ty = expr.ty;
        match &expr.kind {
            ExprKind::Error | ExprKind::Heap => Value::Undefined,
            &ExprKind::Constant(bits) => {
                Value::Id(self.ir.constant(self.types.arithmetic(ty).map_or(Scalar::U32, |it| it.0), bits))
            }
            ExprKind::NewQuery => Value::Query(self.query_variable(ty)),
            ExprKind::String(text) => Value::Text(text.clone()),
            &ExprKind::Swizzle(base, swizzle) => {
                let whole = self.eval(base);
                self.swizzle(&whole, program[base].ty, swizzle)
            }
            &ExprKind::Convert(operand) => {
                let value = self.eval(operand);
                self.ir.span = expr.span;
                self.convert(value, program[operand].ty, ty)
            }
            ExprKind::Flatten(parts) => {
                let parts = parts.iter().map(|&part| (self.eval(part), program[part].ty)).collect();
                self.flatten(parts, ty)
            }
            &ExprKind::Unary(op, operand) => {
                let value = self.eval(operand);
                self.unary(op, value, ty)
            }
            &ExprKind::Binary(op, left, right) => {
                let (a, b) = (self.eval(left), self.eval(right));
                self.ir.span = expr.span;
                self.binary(op, &a, &b, program[left].ty)
            }
            &ExprKind::Select(test, accept, reject) => {
                let [test_value, a, b] = [test, accept, reject].map(|operand| self.eval(operand));
                self.by_rows(&[(&a, ty), (&b, ty), (&test_value, program[test].ty)], |this, row| {
                    this.ir.select(row[2], row[0], row[1])
                })
            }
            &ExprKind::Conditional(test, accept, reject) => {
                let condition = self.eval_id(test);
                self.branch(condition, ty, &mut |this, taken| this.eval(if taken { accept } else { reject }))
            }
            ExprKind::Assign(..) | ExprKind::Compound { .. } => self.update(id).1,
            &ExprKind::Comma(first, second) => {
                self.eval(first);
                self.eval(second)
            }
            ExprKind::Call(function, args) => self.call(*function, args, expr.span),
            ExprKind::Intrinsic(name, intrinsic, args) => self.intrinsic(name, *intrinsic, args, ty, expr.span),
            _ => match self.place(id) {
                Place::Value(value) => value,
                place => self.load(&place, ty),
            },
        }
    }

    pub(super) fn place(&mut self, id: ExprId) -> Place {
        let program = self.program;
        let expr = &program.exprs[id];
        match expr.kind {
            ExprKind::Local(local) => self.local_place(local),
            ExprKind::Global(global) => {
                self.ir.span = expr.span;
                self.global_place(global)
            }
            ExprKind::Field(base, index) => {
                // The struct itself may never be declared, since its members are held apart.
                if !expr.ty.is_numeric() && matches!(self.types.get(expr.ty), Type::Inline(_)) {
                    self.require_inline(Id::NONE, &self.types.fields(program[base].ty)[index as usize].annotations);
                }
                let whole = self.place(base);
                self.member_place(whole, program[base].ty, index)
            }
            ExprKind::Bitfield { unit, first, width } => {
                self.place(unit).part(program[unit].ty, Part::Bits { first, width })
            }
            ExprKind::Swizzle(base, swizzle) => {
                let whole = self.place(base);
                self.swizzle_place(whole, program[base].ty, swizzle)
            }
            ExprKind::Index(base, index) => self.subscript(base, index, expr.span),
            ExprKind::Texel { image, coordinate, level } => {
                let (image, coordinate, level) =
                    (self.eval(image), self.eval_id(coordinate), level.map(|it| self.eval_id(it)));
                self.ir.span = expr.span;
                self.resource_place(&image, &mut |_, image| Place::Texel(image, coordinate, level))
            }
            ExprKind::Contents(base) => {
                let value = self.eval(base);
                self.ir.span = expr.span;
                match self.types.get(program[base].ty) {
                    Type::Pointer(pointee, align) => {
                        let address = self.id(&value, program[base].ty);
                        Place::Pointer(self.pointee(address, pointee, align))
                    }
                    _ => self.resource_place(&value, &mut |this, block| Place::Pointer(this.buffer_pointer(block))),
                }
            }
            ExprKind::Convert(base) => self.converted_place(id, base),
            ExprKind::Assign(..) | ExprKind::Compound { postfix: false, .. } => self.update(id).0,
            ExprKind::Comma(first, second) => {
                self.eval(first);
                self.place(second)
            }
            _ => Place::Value(self.eval(id)),
        }
    }

    /// A cast that only drops lanes names part of its operand.
    fn converted_place(&mut self, id: ExprId, base: ExprId) -> Place {
        let (from, to) = (self.program[base].ty, self.program[id].ty);
        match (from.numeric(), to.numeric()) {
            (Some((a, wide)), Some((b, narrow)))
                if a.machine() == b.machine()
                    && (wide == narrow || narrow.grid().is_none() && narrow.len() <= wide.len()) =>
            {
                let whole = self.place(base);
                let kept = Swizzle::new((0..narrow.len()).map(|at| narrow.source_in(wide, at)));
                if wide == narrow { whole } else { self.swizzle_place(whole, from, kept) }
            }
            _ => Place::Value(self.eval(id)),
        }
    }

    fn subscript(&mut self, base: ExprId, index: ExprId, span: crate::source::Span) -> Place {
        let ty = self.program[base].ty;
        let (whole, mut index) = (self.place(base), self.eval_id(index));
        if self.ir.is_constant(index) {
            index = self.ir.convert(index, Scalar::U32);
        }
        self.ir.span = span;
        match self.types.object(ty) {
            Some(Object::Heap { .. }) => Place::Value(Value::Id(self.ir.convert(index, Scalar::U32))),
            Some(Object::Structured { .. }) => {
                let buffer = self.load(&whole, ty);
                self.resource_place(&buffer, &mut |this, buffer| Place::Pointer(this.buffer_element(buffer, index)))
            }
            _ => self.element_place(whole, ty, index),
        }
    }

    fn assign(&mut self, target: ExprId, place: &Place, mut value: Value) -> Value {
        let ty = self.program[target].ty;
        if self.is_precise(target) {
            self.mark_precise(&value);
        }
        self.store(place, ty, value.clone());
        if let ExprKind::Bitfield { width, unit, .. } = self.program[target].kind {
            let (bits, zero) = (self.id(&value, ty), self.id(&Value::Undefined, self.program[unit].ty));
            let cut = self.insert_bits(zero, bits, 0, width);
            value = Value::Id(self.extract_bits(cut, 0, width, ty));
        }
        value
    }

    /// Carries out an assignment of any kind. Returns its target and its value.
    fn update(&mut self, id: ExprId) -> (Place, Value) {
        let expr = &self.program[id];
        let (target, operand, compound) = match expr.kind {
            ExprKind::Assign(target, value) => (target, value, None),
            ExprKind::Compound { op, target, value, postfix } => (target, value, Some((op, postfix))),
            _ => return (self.place(id), Value::Undefined),
        };
        let (value, place) = (self.eval(operand), self.place(target));
        self.ir.span = expr.span;
        let Some((op, postfix)) = compound else {
            let value = self.assign(target, &place, value);
            return (place, value);
        };
        let (ty, working) = (self.program[target].ty, self.program[operand].ty);
        let old = self.load(&place, ty);
        let widened = self.convert(old.clone(), ty, working);
        let result = self.binary(op, &widened, &value, working);
        let result = self.convert(result, working, ty);
        let new = self.assign(target, &place, result);
        (place, if postfix { old } else { new })
    }

    fn is_precise(&self, target: ExprId) -> bool {
        match self.program[target].kind {
            ExprKind::Local(local) => {
                self.frames.last().is_some_and(|it| it.function.locals[local.0 as usize].has(Modifiers::PRECISE))
            }
            ExprKind::Global(global) => self.program[global].variable.has(Modifiers::PRECISE),
            ExprKind::Field(base, index) => {
                self.types.fields(self.program[base].ty)[index as usize].annotations.modifiers.has(Modifiers::PRECISE)
                    || self.is_precise(base)
            }
            ExprKind::Index(base, _) | ExprKind::Swizzle(base, _) => self.is_precise(base),
            _ => false,
        }
    }

    pub(super) fn mark_precise(&mut self, value: &Value) {
        match value {
            &Value::Id(id) => self.ir.set_flag(id, Flags::PRECISE),
            Value::Aggregate(members) => members.iter().for_each(|member| self.mark_precise(member)),
            _ => {}
        }
    }

    fn unary(&mut self, op: UnaryOp, value: Value, ty: TypeId) -> Value {
        let op = match op {
            UnaryOp::Plus => return value,
            UnaryOp::Negate if ty.numeric().is_some_and(|(scalar, _)| scalar.is_float()) => Op::FNegate,
            UnaryOp::Negate => Op::SNegate,
            UnaryOp::Not => Op::LogicalNot,
            UnaryOp::Complement => Op::Not,
        };
        self.by_rows(&[(&value, ty)], |this, row| this.ir.unary(op, row[0]))
    }

    /// `ty` is that of both operands.
    pub(super) fn binary(&mut self, op: BinaryOp, a: &Value, b: &Value, ty: TypeId) -> Value {
        let Some((scalar, shape)) = ty.numeric() else {
            let equal = self.are_equal(a, b, ty);
            return Value::Id(if op == BinaryOp::Equal { equal } else { self.ir.unary(Op::LogicalNot, equal) });
        };
        if op == BinaryOp::Multiply
            && scalar.is_float()
            && shape.grid().is_some()
            && let Some(scaled) = self.scaled_matrix(a, b, ty).or_else(|| self.scaled_matrix(b, a, ty))
        {
            return scaled;
        }
        let (opcode, shifts) = (fold::opcode(op, scalar), matches!(op, BinaryOp::ShiftLeft | BinaryOp::ShiftRight));
        let apply = |this: &mut Self, a: Id, b: Id| {
            let b =
                if shifts { this.ir.with_number(Op::BitwiseAnd, b, (scalar.machine().bits() - 1).into()) } else { b };
            if opcode == Op::SRem { this.signed_remainder(a, b) } else { this.ir.binary(opcode, a, b) }
        };
        match (a, b, shape.grid()) {
            (&Value::Id(a), &Value::Id(b), None) => Value::Id(apply(self, a, b)),
            _ => self.by_rows(&[(a, ty), (b, ty)], |this, row| apply(this, row[0], row[1])),
        }
    }

    fn are_equal(&mut self, a: &Value, b: &Value, ty: TypeId) -> Id {
        let mut all = self.ir.boolean(true);
        if let Some((scalar, shape)) = self.types.arithmetic(ty).filter(|(_, shape)| shape.grid().is_none()) {
            let lanes = self.binary(BinaryOp::Equal, a, b, TypeId::new(scalar, shape));
            let lanes = self.id(&lanes, TypeId::new(Scalar::Bool, shape));
            return self.reduce_truths(lanes, Op::All, Op::LogicalAnd);
        }
        for (at, (a, b)) in (0..).zip(self.members(a, ty).into_iter().zip(self.members(b, ty))) {
            let equal = self.are_equal(&a, &b, self.types.member(ty, at));
            all = self.ir.binary(Op::LogicalAnd, all, equal);
        }
        all
    }

    /// Vulkan leaves `OpSRem` undefined for negative operands.
    fn signed_remainder(&mut self, a: Id, b: Id) -> Id {
        let quotient = self.ir.binary(Op::SDiv, a, b);
        let whole = self.ir.binary(Op::IMul, quotient, b);
        self.ir.binary(Op::ISub, a, whole)
    }

    fn scaled_matrix(&mut self, matrix: &Value, factor: &Value, ty: TypeId) -> Option<Value> {
        let (&Value::Id(matrix), Value::Aggregate(_)) = (matrix, factor) else { return None };
        let lanes: Vec<_> = self.scalars(factor, ty).into_iter().map(|(id, lane)| self.ir.lane(id, lane)).collect();
        let factor = lanes.iter().all(|&lane| lane == lanes[0]).then(|| self.ir.gather(&lanes[..1]))?;
        Some(Value::Id(self.ir.pure(Op::MatrixTimesScalar, self.ir.type_of(matrix), &[Ref(matrix), Ref(factor)])))
    }
}

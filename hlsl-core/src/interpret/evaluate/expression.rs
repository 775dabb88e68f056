//! Expressions, as values.

use super::Place;
use crate::diagnostic::Code;
use crate::interpret::Check;
use crate::interpret::fault::Run;
use crate::interpret::machine::Machine;
use crate::interpret::values::mark::DEFINED;
use crate::interpret::values::scalar::{self, Kind};
use crate::interpret::values::{Value, arithmetic, lanes};
use crate::source::Span;
use crate::syntax::ast::BinaryOp;
use crate::typed::{ExprId, ExprKind};
use crate::types::TypeId;

impl Machine<'_> {
    /// The value in each active lane. The same lanes are active afterwards.
    pub(in crate::interpret) fn eval(&mut self, id: ExprId) -> Run<Value> {
        self.descend(self.program[id].span)?;
        let value = self.evaluate(id)?;
        self.depth -= 1;
        Ok(value)
    }

    fn evaluate(&mut self, id: ExprId) -> Run<Value> {
        let program = self.program;
        let expr = &program[id];
        let width = self.mask.width();
        match &expr.kind {
            &ExprKind::Constant(bits) => {
                Ok(Value::of_cell([scalar::from_constant(self.cells.kind(expr.ty), bits)].repeat(width)))
            }
            // A string is the expression that spells it.
            ExprKind::String(_) => Ok(Value::uniform(&[id.0.into()], width)),
            ExprKind::Heap => Ok(Value::zeros(1, width)),
            ExprKind::NewQuery => Err(self.unsupported(expr.span, "a ray query")),
            ExprKind::Error => Err(self.fault(Code::Internal, expr.span, "this expression was not checked")),
            &ExprKind::Convert(operand) => {
                let value = self.eval(operand)?;
                self.convert(value, program[operand].ty, expr.ty, expr.span)
            }
            ExprKind::Flatten(parts) => self.flatten(parts, expr.ty, expr.span),
            &ExprKind::Unary(op, operand) => Ok(arithmetic::unary(op, self.cells.kind(expr.ty), self.eval(operand)?)),
            &ExprKind::Binary(op, left, right) => {
                let first = self.eval(left)?;
                let second = self.eval(right)?;
                self.binary(op, first, &second, program[left].ty, expr.span)
            }
            &ExprKind::Select(test, accept, reject) => {
                let condition = self.eval(test)?;
                let first = self.eval(accept)?;
                let second = self.eval(reject)?;
                Ok(arithmetic::select(&condition, first, &second))
            }
            &ExprKind::Conditional(test, accept, reject) => self.conditional(test, accept, reject),
            ExprKind::Assign(..) | ExprKind::Compound { .. } => Ok(self.assignment(id)?.1),
            &ExprKind::Comma(first, second) => {
                self.eval(first)?;
                self.eval(second)
            }
            ExprKind::Call(function, args) => self.call(*function, args, expr.span),
            ExprKind::Intrinsic(name, intrinsic, args) => self.intrinsic(name, *intrinsic, args, expr.ty, expr.span),
            ExprKind::Local(_)
            | ExprKind::Global(_)
            | ExprKind::Field(..)
            | ExprKind::Bitfield { .. }
            | ExprKind::Index(..)
            | ExprKind::Swizzle(..)
            | ExprKind::Texel { .. }
            | ExprKind::Contents(_) => {
                let place = self.place(id)?;
                self.load(&place, expr.span)
            }
        }
    }

    /// A value that decides which lanes go on.
    pub(in crate::interpret) fn condition(&mut self, id: ExprId) -> Run<Value> {
        let value = self.eval(id)?;
        self.require_defined(&value, self.program[id].span, "decides a branch")?;
        Ok(value)
    }

    fn conditional(&mut self, test: ExprId, accept: ExprId, reject: ExprId) -> Run<Value> {
        let condition = self.condition(test)?;
        let entered = self.mask.active.clone();
        let accepting = lanes::filter(&entered, &condition.bits, true);
        if accepting.len() == entered.len() {
            return self.eval(accept);
        } else if accepting.is_empty() {
            return self.eval(reject);
        }
        let rejecting = lanes::filter(&entered, &condition.bits, false);
        let mut result = Value::zeros(self.cells.count(self.program[accept].ty), entered.len());
        for (choice, taking) in [(accept, accepting), (reject, rejecting)] {
            let positions = lanes::positions(&entered, &taking);
            self.mask.active = taking;
            result.merge(&positions, &self.eval(choice)?);
        }
        self.mask.active = entered;
        Ok(result)
    }

    /// Carries out an assignment of any kind. Returns its target and its value.
    pub(super) fn assignment(&mut self, id: ExprId) -> Run<(Place, Value)> {
        let expr = &self.program[id];
        match expr.kind {
            ExprKind::Compound { op, target, value, postfix } => {
                let working = self.program[value].ty;
                let operand = self.eval(value)?;
                let place = self.place(target)?;
                let span = self.program[target].span;
                let old = self.load(&place, span)?;
                let kept = postfix.then(|| old.clone());
                let widened = self.convert(old, place.ty, working, expr.span)?;
                let result = self.binary(op, widened, &operand, working, expr.span)?;
                let new = self.convert(result, working, place.ty, expr.span)?;
                let new = self.assign(&place, new, span)?;
                Ok((place, kept.unwrap_or(new)))
            }
            ExprKind::Assign(target, value) => {
                let value = self.eval(value)?;
                let place = self.place(target)?;
                let value = self.assign(&place, value, self.program[target].span)?;
                Ok((place, value))
            }
            _ => Err(self.fault(Code::Internal, expr.span, "this is no assignment")),
        }
    }

    /// Stores a value, and returns what the place holds then.
    fn assign(&mut self, place: &Place, value: Value, span: Span) -> Run<Value> {
        self.store(place, &value, span)?;
        let Some(range) = place.bits else { return Ok(value) };
        let kind = self.cells.kind(place.ty);
        Ok(value.map(|bits| range.extract(range.insert(0, bits), kind)))
    }

    /// `ty` is that of both operands.
    pub(in crate::interpret) fn binary(
        &mut self,
        op: BinaryOp,
        left: Value,
        right: &Value,
        ty: TypeId,
        span: Span,
    ) -> Run<Value> {
        if self.cells.types.arithmetic(ty).is_none() {
            return Ok(self.compare_wholes(op, &left, right, ty));
        }
        let kind = self.cells.kind(ty);
        let is_arithmetic = matches!(
            op,
            BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply | BinaryOp::Divide | BinaryOp::Remainder
        );
        if is_arithmetic && scalar::is_float(kind) && self.watches_floats() {
            let mut result = arithmetic::binary(op, kind, left.clone(), right);
            self.review_floats(&mut result, kind, &[(&left, kind), (right, kind)], op.spelling(), span)?;
            return Ok(result);
        }
        if matches!(op, BinaryOp::Divide | BinaryOp::Remainder) && !scalar::is_float(kind) {
            return self.divide(op, kind, left, right, span);
        }
        Ok(arithmetic::binary(op, kind, left, right))
    }

    fn divide(&mut self, op: BinaryOp, kind: Kind, left: Value, right: &Value, span: Span) -> Run<Value> {
        if right.bits.contains(&0) {
            for (index, _) in right.bits.iter().enumerate().filter(|&(_, &divisor)| divisor == 0) {
                let at = index % right.width;
                // An unwritten divisor gives an unwritten result, which is the fault to report.
                if right.any_mark(at) == DEFINED && self.should_report(Check::DivisionByZero, at) {
                    return Err(self.lane_fault(Code::DivisionByZero, span, at, "an integer is divided by zero"));
                }
            }
        }
        let left = self.mark_overflowing_quotients(left, right, kind, span);
        Ok(arithmetic::binary(op, kind, left, right))
    }

    /// The legacy dialect's `==` and `!=` on structs and arrays.
    fn compare_wholes(&self, op: BinaryOp, left: &Value, right: &Value, ty: TypeId) -> Value {
        let mut equal = Value::uniform(&[1], left.width);
        for (cell, kind) in self.cells.kinds(ty).into_iter().enumerate() {
            let same = arithmetic::binary(BinaryOp::Equal, kind, left.slice(cell, 1), &right.slice(cell, 1));
            equal = arithmetic::binary(BinaryOp::And, Kind::Bool, equal, &same);
        }
        if op == BinaryOp::Equal { equal } else { equal.map(|bits| bits ^ 1) }
    }
}

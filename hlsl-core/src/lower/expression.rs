//! Evaluates expressions, as values or as places.

use super::Lowerer;
use super::bitfield::BitRange;
use super::place::{Part, Place, Texel};
use super::value::Value;
use crate::collect::CollectVec;
use crate::ir::Id;
use crate::limits;
use crate::source::Span;
use crate::syntax::ast::BinaryOp;
use crate::typed::{ExprId, ExprKind, Swizzle};
use crate::types::{Object, Scalar, Type, TypeId};

/// An assignment that has been carried out.
struct Assigned {
    target: Place,
    /// The value of the expression.
    value: Value,
}

impl Lowerer<'_> {
    /// Evaluates an expression that has no resources in it.
    pub(super) fn eval_id(&mut self, expr: ExprId) -> Id {
        match self.eval(expr) {
            Value::Id(id) => id,
            value => self.id(&value, self.program[expr].ty),
        }
    }

    /// Evaluates an expression for its value and its side effects.
    pub(super) fn eval(&mut self, id: ExprId) -> Value {
        self.depth += 1;
        if limits::LOWERING_DEPTH.is_exceeded_by(self.depth as usize) {
            let most = limits::LOWERING_DEPTH;
            self.stop(format!("with its calls inlined, this expression nests more than {most} deep"));
        }
        let value = if self.spend(1) { self.eval_within_limits(id) } else { Value::Undefined };
        self.depth -= 1;
        if self.options.target.is_wgsl() {
            self.name_value(id, &value);
        }
        value
    }

    /// Calls a computed value by the name of the variable that it is read from, for those who read WGSL.
    fn name_value(&mut self, expr: ExprId, value: &Value) {
        if let ExprKind::Local(local) = self.program[expr].kind
            && let &Value::Id(id) = value
            && let Some(frame) = self.frames.last()
            && !self.ir.is_global(id)
        {
            self.ir.name(id, self.input.text(frame.variable(local).name));
        }
    }

    fn eval_within_limits(&mut self, id: ExprId) -> Value {
        let program = self.program;
        let expr = &program[id];
        let ty = expr.ty;
        match expr.kind {
            ExprKind::Error | ExprKind::Heap => Value::Undefined,
            ExprKind::Constant(bits) => match self.types.arithmetic(ty) {
                Some((scalar, _)) => Value::Id(self.ir.constant(scalar, bits)),
                None => self.bug("a constant is no number"),
            },
            ExprKind::NewQuery => Value::Query(self.query_variable(ty)),
            ExprKind::String(ref text) => Value::Text(text.clone()),
            ExprKind::Swizzle(base, swizzle) => {
                let whole = self.eval(base);
                self.swizzle(&whole, program[base].ty, swizzle)
            }
            ExprKind::Convert(operand) => {
                let value = self.eval(operand);
                self.ir.span = expr.span;
                self.convert(value, program[operand].ty, ty)
            }
            ExprKind::Flatten(ref parts) => {
                let parts = parts.iter().map(|&part| (self.eval(part), program[part].ty)).collect_vec();
                let old_len = self.ir.len();
                let value = self.flatten(parts, ty);
                if ty.is_numeric() {
                    self.relax(old_len, ty);
                }
                value
            }
            ExprKind::Unary(op, operand) => {
                let value = self.eval(operand);
                self.unary(op, value, ty)
            }
            ExprKind::Binary(op, left, right) => {
                let a = self.eval(left);
                let b = self.eval(right);
                self.ir.span = expr.span;
                self.binary(op, &a, &b, program[left].ty)
            }
            ExprKind::Select(test, accept, reject) => self.select(test, accept, reject, ty),
            ExprKind::Conditional(test, accept, reject) => {
                let condition = self.eval_id(test);
                self.branch(condition, ty, &mut |this, taken| this.eval(if taken { accept } else { reject }))
            }
            ExprKind::Assign(target, value) => self.assignment(target, value, expr.span).value,
            ExprKind::Compound { op, target, value, postfix } => {
                self.compound_assignment(op, target, value, postfix, expr.span).value
            }
            ExprKind::Comma(first, second) => {
                self.eval(first);
                self.eval(second)
            }
            ExprKind::Call(function, ref args) => self.call(function, args, expr.span),
            ExprKind::Intrinsic(name, intrinsic, ref args) => self.intrinsic(name, intrinsic, args, ty, expr.span),
            ExprKind::Local(_)
            | ExprKind::Global(_)
            | ExprKind::Field(..)
            | ExprKind::Bitfield { .. }
            | ExprKind::Index(..)
            | ExprKind::Texel { .. }
            | ExprKind::Contents(_) => match self.place(id) {
                Place::Value(value) => value,
                place => self.load(&place, ty),
            },
        }
    }

    /// Evaluates all three operands, and chooses lane by lane.
    fn select(&mut self, test: ExprId, accept: ExprId, reject: ExprId, ty: TypeId) -> Value {
        let condition = self.eval(test);
        let accepted = self.eval(accept);
        let rejected = self.eval(reject);
        let operands = [(&accepted, ty), (&rejected, ty), (&condition, self.program[test].ty)];
        let old_len = self.ir.len();
        let chosen = self.by_rows(&operands, |this, row| this.ir.select(row[2], row[0], row[1]));
        self.relax(old_len, ty);
        chosen
    }

    /// Evaluates an expression as far as the place that it names. Any other expression gives a `Place::Value`.
    pub(super) fn place(&mut self, id: ExprId) -> Place {
        let program = self.program;
        let expr = &program[id];
        match expr.kind {
            ExprKind::Local(local) => self.local_place(local),
            ExprKind::Global(global) => {
                self.ir.span = expr.span;
                self.global_place(global)
            }
            ExprKind::Field(base, index) => {
                let base_type = program[base].ty;
                // The struct itself may never be declared, since its members are held apart.
                if !expr.ty.is_numeric() && matches!(self.types.get(expr.ty), Type::Inline(_)) {
                    self.require_inline(Id::NONE, &self.types.fields(base_type)[index as usize].annotations);
                }
                let whole = self.place(base);
                self.member_place(whole, base_type, index)
            }
            ExprKind::Bitfield { unit, first, width } => {
                self.place(unit).part(program[unit].ty, Part::Bits(BitRange { first, width }))
            }
            ExprKind::Swizzle(base, swizzle) => self.place(base).swizzled(program[base].ty, swizzle),
            ExprKind::Index(base, index) => self.subscript(base, index, expr.span),
            ExprKind::Texel { image, coordinate, level } => {
                let image = self.eval(image);
                let coordinate = self.eval_id(coordinate);
                let level = level.map(|level| self.eval_id(level));
                self.ir.span = expr.span;
                self.resource_place(&image, &mut |_, image| Place::Texel(Texel { image, coordinate, level }))
            }
            ExprKind::Contents(base) => self.contents(base, expr.span),
            ExprKind::Convert(operand) => self.converted_place(id, operand),
            ExprKind::Assign(target, value) => self.assignment(target, value, expr.span).target,
            ExprKind::Compound { op, target, value, postfix: false } => {
                self.compound_assignment(op, target, value, false, expr.span).target
            }
            ExprKind::Comma(first, second) => {
                self.eval(first);
                self.place(second)
            }
            _ => Place::Value(self.eval(id)),
        }
    }

    /// What a buffer pointer points to, or a `ConstantBuffer<T>` holds.
    fn contents(&mut self, base: ExprId, span: Span) -> Place {
        let ty = self.program[base].ty;
        let value = self.eval(base);
        self.ir.span = span;
        if let Type::Pointer(pointee, align) = self.types.get(ty) {
            let address = self.id(&value, ty);
            return Place::Pointer(self.pointee(address, pointee, align));
        }
        self.resource_place(&value, &mut |this, block| Place::Pointer(this.buffer_pointer(block)))
    }

    /// A cast that only drops scalars names part of its operand, and one to an interface names all of it.
    fn converted_place(&mut self, cast: ExprId, operand: ExprId) -> Place {
        let from = self.program[operand].ty;
        let to = self.program[cast].ty;
        if !self.types.cast_names_operand(from, to) {
            return Place::Value(self.eval(cast));
        }
        match (self.place(operand), from.numeric(), to.numeric()) {
            (Place::Value(value), ..) => Place::Value(self.convert(value, from, to)),
            (whole, Some((_, from_shape)), Some((_, to_shape))) if from_shape == to_shape => whole,
            (whole, Some((_, from_shape)), Some((_, to_shape))) if to_shape.grid().is_none() => {
                whole.swizzled(from, Swizzle::new((0..to_shape.len()).map(|lane| to_shape.source_in(from_shape, lane))))
            }
            (whole, ..) => whole.part(from, Part::Cast),
        }
    }

    fn subscript(&mut self, base: ExprId, index: ExprId, span: Span) -> Place {
        let ty = self.program[base].ty;
        let whole = self.place(base);
        let mut index = self.eval_id(index);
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

    /// `target = source`. The right side is evaluated first, as in DXC.
    fn assignment(&mut self, target: ExprId, source: ExprId, span: Span) -> Assigned {
        let value = self.eval(source);
        let place = self.place(target);
        self.ir.span = span;
        let value = self.assign(target, &place, value);
        Assigned { target: place, value }
    }

    /// `target op= source`, or an increment or a decrement. The operator works in the type of `source`.
    fn compound_assignment(
        &mut self,
        op: BinaryOp,
        target: ExprId,
        source: ExprId,
        is_postfix: bool,
        span: Span,
    ) -> Assigned {
        let target_type = self.program[target].ty;
        let operand_type = self.program[source].ty;
        let right = self.eval(source);
        let place = self.place(target);
        self.ir.span = span;
        let old = self.load(&place, target_type);
        let left = self.convert(old.clone(), target_type, operand_type);
        let result = self.binary(op, &left, &right, operand_type);
        let result = self.convert(result, operand_type, target_type);
        let new = self.assign(target, &place, result);
        Assigned { target: place, value: if is_postfix { old } else { new } }
    }

    /// Stores to the place that `target` names. Returns what the place holds then.
    fn assign(&mut self, target: ExprId, place: &Place, value: Value) -> Value {
        let ty = self.program[target].ty;
        self.store(place, ty, value.clone());
        let ExprKind::Bitfield { width, unit, .. } = self.program[target].kind else { return value };
        // A bitfield keeps only the low bits.
        let unit_type = self.program[unit].ty;
        let low_bits = BitRange { first: 0, width };
        let value = Value::Id(self.id(&value, ty));
        let unit = self.with_bitfield(&Value::Undefined, unit_type, low_bits, &value, ty);
        self.bitfield(&unit, unit_type, low_bits, ty)
    }
}

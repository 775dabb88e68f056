//! Unary, binary, conditional and assigning operators.

use crate::check::Checker;
use crate::check::constant::{self, folded};
use crate::check::conversion::{Conversions, common_shape};
use crate::check::dialect::wrong_dialect;
use crate::diagnostic::Code;
use crate::source::Span;
use crate::syntax::ast::{self, BinaryOp, UnaryOp};
use crate::typed::{ExprId, ExprKind};
use crate::types::{Scalar, Shape, Type, TypeId};
use crate::{Dialect, fold};

/// The type in which arithmetic on `scalar` is done.
fn promoted(scalar: Scalar) -> Scalar {
    if scalar.is_bool() { Scalar::I32 } else { scalar }
}

fn spelling(op: UnaryOp) -> &'static str {
    match op {
        UnaryOp::Plus => "+",
        UnaryOp::Negate => "-",
        UnaryOp::Not => "!",
        UnaryOp::Complement => "~",
    }
}

/// The type of the `1` in `1 << count`. `value` is 0 for an expression of literals that has not been folded.
fn shifted_literal(value: i64, count: Scalar, dialect: Dialect) -> Scalar {
    let is_wide = count.bits() == 64 || value > u32::MAX.into() || value < i32::MIN.into();
    let is_signed = value < 0 || (dialect == Dialect::Legacy && value <= i32::MAX.into());
    let unsigned = if is_wide { Scalar::U64 } else { Scalar::U32 };
    if is_signed { unsigned.signed() } else { unsigned }
}

/// Which of its two choices a `?:` or a `select` evaluates.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Evaluates {
    Chosen,
    Both,
}

impl<'a> Checker<'a> {
    /// The scalar and shape of an operand. `None` has been reported.
    fn operand(&mut self, expr: ExprId, operator: &str, span: Span) -> Option<(Scalar, Shape)> {
        let ty = self.type_of(expr);
        let found = self.types().arithmetic(ty);
        if found.is_none() && !ty.is_error() {
            self.error(Code::InvalidOperand, span, format!("`{operator}` does not apply to `{}`", self.type_name(ty)));
        }
        found
    }

    /// `-operand` and the like.
    pub fn unary(&mut self, op: UnaryOp, operand: ast::ExprId, span: Span) -> ExprId {
        let operand = self.expr(operand);
        let spelling = spelling(op);
        if let Some(call) = self.overloaded_operator(spelling, &[operand], span) {
            return call;
        }
        let Some((scalar, shape)) = self.operand(operand, spelling, span) else { return self.poison(span) };
        if op == UnaryOp::Complement && scalar.is_float() {
            return self.fail(Code::InvalidOperand, span, "`~` applies to integers");
        }
        let scalar = if op == UnaryOp::Not { Scalar::Bool } else { promoted(scalar) };
        let operand = self.numeric_conversion(operand, TypeId::new(scalar, shape));
        let value = folded(&self.program, operand).and_then(|bits| constant::unary(op, scalar, bits));
        let kind = match value {
            Some(bits) => ExprKind::Constant(bits),
            None => ExprKind::Unary(op, operand),
        };
        self.add(kind, self.type_of(operand), span)
    }

    /// `left + right` and the like.
    pub fn binary(&mut self, op: BinaryOp, left: ExprId, right: ExprId, span: Span) -> ExprId {
        // Most operators are arithmetic on two values of one type.
        let ty = self.type_of(left);
        if matches!(op, BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply | BinaryOp::Divide)
            && ty == self.type_of(right)
            && matches!(ty.numeric(), Some((scalar, _)) if !scalar.is_bool())
        {
            return self.operation(op, left, right, span);
        }
        if let Some(call) = self.overloaded_operator(op.spelling(), &[left, right], span) {
            return call;
        }
        if self.is_legacy()
            && matches!(op, BinaryOp::Equal | BinaryOp::NotEqual)
            && ty == self.type_of(right)
            && matches!(self.types().get(ty), Type::Struct(_) | Type::Array(..))
            && !self.types().contents(ty).has_objects
        {
            // glslang compares structs and arrays as wholes.
            return self.add(ExprKind::Binary(op, left, right), TypeId::BOOL, span);
        }
        let Some(common) = self.operation_type(op, left, right, span) else { return self.poison(span) };
        // Flags that are combined keep the type of their enum, unless that is scoped.
        let keeps_enum = ty == self.type_of(right) && self.types().enumeration(ty).is_some_and(|own| !own.scoped);
        let left = self.implicit_numeric(left, common);
        let right = self.implicit_numeric(right, common);
        if matches!(op, BinaryOp::And | BinaryOp::Or) && self.is_2021() {
            return self.short_circuit(op, left, right, span);
        }
        let result = self.operation(op, left, right, span);
        if keeps_enum && self.type_of(result) != TypeId::BOOL { self.numeric_conversion(result, ty) } else { result }
    }

    /// `&&` or `||` since HLSL 2021, on operands that have one type already.
    fn short_circuit(&mut self, op: BinaryOp, left: ExprId, right: ExprId, span: Span) -> ExprId {
        if self.type_of(left).numeric().is_some_and(|(_, shape)| shape.len() > 1) {
            let name = if op == BinaryOp::And { "and" } else { "or" };
            let message = format!("`{}` takes scalars: for vectors, use `{name}(a, b)`", op.spelling());
            wrong_dialect(self.reports, span, message, Dialect::Hlsl2018);
            return self.poison(span);
        }
        let left = self.numeric_conversion(left, TypeId::BOOL);
        let right = self.numeric_conversion(right, TypeId::BOOL);
        let kind = match op {
            BinaryOp::And => ExprKind::Conditional(left, right, self.constant(Scalar::Bool, 0, span)),
            _ => ExprKind::Conditional(left, self.constant(Scalar::Bool, 1, span), right),
        };
        self.add(kind, TypeId::BOOL, span)
    }

    /// An operator on operands that have one type already.
    pub fn operation(&mut self, op: BinaryOp, left: ExprId, right: ExprId, span: Span) -> ExprId {
        let ty = self.type_of(left);
        let result = if op.is_comparison() { ty.with_scalar(Scalar::Bool) } else { ty };
        if let Some(a) = folded(&self.program, left)
            && let Some(b) = folded(&self.program, right)
            && !(self.body.is_asserting && op.is_comparison())
            && let Some((scalar, _)) = ty.numeric()
            && let Some(value) = fold::binary(fold::opcode(op, scalar), scalar, a, b)
        {
            return self.add(ExprKind::Constant(value), result, span);
        }
        self.add(ExprKind::Binary(op, left, right), result, span)
    }

    /// The type to which both operands are converted. `None` has been reported.
    fn operation_type(&mut self, op: BinaryOp, left: ExprId, right: ExprId, span: Span) -> Option<TypeId> {
        use BinaryOp::*;
        if self.type_of(left).is_error() || self.type_of(right).is_error() {
            return None;
        }
        let (a, left_shape) = self.operand(left, op.spelling(), span)?;
        let (b, right_shape) = self.operand(right, op.spelling(), span)?;
        let scalar = match op {
            ShiftLeft | ShiftRight | BitAnd | BitOr | BitXor if a.is_float() || b.is_float() => {
                self.error(Code::InvalidOperand, span, format!("`{}` applies to integers", op.spelling()));
                return None;
            }
            ShiftLeft | ShiftRight if a == Scalar::LiteralInt && !b.is_literal() => {
                let value = folded(&self.program, left).unwrap_or(0) as i64;
                shifted_literal(value, b, self.options.dialect)
            }
            ShiftLeft | ShiftRight => promoted(a),
            And | Or => Scalar::Bool,
            BitAnd | BitOr | BitXor | Equal | NotEqual => a.common(b),
            _ => promoted(a.common(b)),
        };
        let Some(shape) = common_shape(left_shape, right_shape) else {
            let left = self.type_name(self.type_of(left));
            let right = self.type_name(self.type_of(right));
            let message = format!("`{}` cannot combine `{left}` and `{right}`", op.spelling());
            let report = self.error(Code::TypeMismatch, span, message);
            if op == Multiply {
                report.help("`*` works element by element; `mul(a, b)` is the matrix product");
            }
            return None;
        };
        Some(TypeId::new(scalar, shape))
    }

    /// `condition ? accept : reject`.
    pub fn conditional(&mut self, condition: ExprId, accept: ExprId, reject: ExprId, span: Span) -> ExprId {
        if !self.is_2021() {
            return self.choice(condition, accept, reject, Evaluates::Both, span);
        }
        if self.type_of(condition).numeric().is_some_and(|(_, shape)| shape.len() > 1) {
            let message = "the condition of `?:` is a scalar: for vectors, use `select(condition, a, b)`";
            wrong_dialect(self.reports, self.program[condition].span, message, Dialect::Hlsl2018);
            return self.poison(span);
        }
        self.choice(condition, accept, reject, Evaluates::Chosen, span)
    }

    /// `?:` and `select`.
    pub fn choice(
        &mut self,
        condition: ExprId,
        accept: ExprId,
        reject: ExprId,
        evaluates: Evaluates,
        span: Span,
    ) -> ExprId {
        let condition_type = self.type_of(condition);
        let accept_type = self.type_of(accept);
        let reject_type = self.type_of(reject);
        if condition_type.is_error() || accept_type.is_error() || reject_type.is_error() {
            return self.poison(span);
        }
        let lanes = condition_type.numeric().map_or(Shape::Scalar, |(_, shape)| shape);
        let Some(ty) = choice_type(self.conversions(), lanes, accept_type, reject_type) else {
            let message =
                format!("the two choices are `{}` and `{}`", self.type_name(accept_type), self.type_name(reject_type));
            return self.fail(Code::TypeMismatch, span, message);
        };
        let condition_shape = match ty.numeric() {
            Some((_, shape)) if lanes.len() > 1 => shape,
            _ => Shape::Scalar,
        };
        let condition = self.convert_to_bool(condition, condition_shape);
        let convert = if ty.is_numeric() { Self::implicit_numeric } else { Self::convert };
        let accept = convert(self, accept, ty);
        let reject = convert(self, reject, ty);
        let kind = if let Some(test) = folded(&self.program, condition)
            && let Some(if_true) = folded(&self.program, accept)
            && let Some(if_false) = folded(&self.program, reject)
        {
            ExprKind::Constant(if test == 0 { if_false } else { if_true })
        } else if evaluates == Evaluates::Chosen || !ty.is_numeric() {
            ExprKind::Conditional(condition, accept, reject)
        } else {
            ExprKind::Select(condition, accept, reject)
        };
        self.add(kind, ty, span)
    }

    /// `target = value`, or with `op`, `target += value` and the like.
    pub fn assignment(&mut self, op: Option<BinaryOp>, target: ast::ExprId, value: ast::ExprId, span: Span) -> ExprId {
        let target = self.expr(target);
        let ty = self.type_of(target);
        let Some(op) = op else {
            let value = self.initializer(ty, value);
            if !self.write(target) {
                return self.poison(span);
            }
            return self.add(ExprKind::Assign(target, value), ty, span);
        };
        let value = self.expr(value);
        let is_bitwise = matches!(op, BinaryOp::BitAnd | BinaryOp::BitOr | BinaryOp::BitXor);
        if ty.numeric().is_some_and(|(scalar, _)| scalar.is_bool()) && !is_bitwise && !self.is_legacy() {
            return self.fail(Code::InvalidOperand, span, format!("`{}=` does not apply to `bool`", op.spelling()));
        }
        self.compound(op, target, value, false, span)
    }

    /// `++` and `--`.
    pub fn step(&mut self, target: ast::ExprId, increment: bool, postfix: bool, span: Span) -> ExprId {
        let target = self.expr(target);
        let ty = self.type_of(target);
        if ty.numeric().is_some_and(|(scalar, _)| scalar.is_bool()) && !self.is_legacy() {
            return self.fail(Code::InvalidOperand, span, "`++` and `--` do not apply to `bool`");
        }
        if self.types().enumeration(ty).is_some() {
            return self.fail(Code::InvalidOperand, span, "`++` and `--` do not apply to an enum");
        }
        let one = self.constant(Scalar::LiteralInt, 1, span);
        self.compound(if increment { BinaryOp::Add } else { BinaryOp::Subtract }, target, one, postfix, span)
    }

    fn compound(&mut self, op: BinaryOp, target: ExprId, value: ExprId, postfix: bool, span: Span) -> ExprId {
        let Some(working) = self.operation_type(op, target, value, span) else { return self.poison(span) };
        let ty = self.type_of(target);
        if self.conversions().explicit(working, ty).is_none() {
            return self.mismatch(value, ty);
        }
        // The operator works in the target's shape.
        let working = match (working.numeric(), self.types().arithmetic(ty)) {
            (Some((scalar, _)), Some((_, shape))) => TypeId::new(scalar, shape),
            _ => unreachable!("`operation_type` takes and gives only arithmetic types"),
        };
        let value = self.implicit_numeric(value, working);
        if !self.write(target) {
            return self.poison(span);
        }
        self.add(ExprKind::Compound { op, target, value, postfix }, ty, span)
    }
}

/// The type to which both choices of a `?:` are converted, where the condition has the shape `lanes`.
fn choice_type(conversions: Conversions, lanes: Shape, accept: TypeId, reject: TypeId) -> Option<TypeId> {
    if accept == reject && lanes.len() == 1 {
        return Some(accept);
    }
    if let Some((a, accept_shape)) = conversions.types.arithmetic(accept)
        && let Some((b, reject_shape)) = conversions.types.arithmetic(reject)
    {
        let shape = common_shape(common_shape(accept_shape, reject_shape)?, lanes)?;
        let scalar = if a.is_literal() && b.is_literal() { a.max(b) } else { a.common(b) };
        return Some(TypeId::new(scalar, shape));
    }
    if lanes.len() > 1 {
        None
    } else if conversions.implicit(reject, accept).is_some() {
        Some(accept)
    } else if conversions.implicit(accept, reject).is_some() {
        Some(reject)
    } else {
        None
    }
}

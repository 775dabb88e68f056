//! Unary, binary, conditional and assigning operators.

use crate::check::Checker;
use crate::check::expression::cast::common_shape;
use crate::diagnostic::Code;
use crate::source::Span;
use crate::syntax::ast::{self, BinaryOp, UnaryOp};
use crate::typed::{ExprId, ExprKind};
use crate::types::{Scalar, Shape, Type, TypeId};
use crate::{Dialect, fold};

fn promoted(scalar: Scalar) -> Scalar {
    if scalar.is_bool() { Scalar::I32 } else { scalar }
}

fn compares(op: BinaryOp) -> bool {
    op as u8 >= BinaryOp::Equal as u8
}

impl<'a> Checker<'a> {
    fn scalar_constant(&self, expr: ExprId) -> Option<u64> {
        if let ExprKind::Constant(bits) = self.program.exprs[expr].kind { Some(bits) } else { None }
    }

    /// The scalar and shape of an operand. `None` has been reported.
    fn operand(&mut self, expr: ExprId, operator: &str, span: Span) -> Option<(Scalar, Shape)> {
        let ty = self.type_of(expr);
        let found = self.types().arithmetic(ty);
        if found.is_none() && !ty.is_error() {
            self.error(Code::InvalidOperand, span, format!("`{operator}` does not apply to `{}`", self.type_name(ty)));
        }
        found
    }

    pub fn unary(&mut self, op: UnaryOp, operand: ast::ExprId, span: Span) -> ExprId {
        let operand = self.expr(operand);
        let spelling = ["+", "-", "!", "~"][op as usize];
        if let Some(call) = self.overloaded_operator(spelling, &[operand], span) {
            return call;
        }
        let Some((scalar, shape)) = self.operand(operand, spelling, span) else { return self.poison(span) };
        if op == UnaryOp::Complement && scalar.is_float() {
            return self.fail(Code::InvalidOperand, span, "`~` applies to integers");
        }
        let scalar = if op == UnaryOp::Not { Scalar::Bool } else { promoted(scalar) };
        let operand = self.numeric_conversion(operand, TypeId::new(scalar, shape));
        let folded = self.scalar_constant(operand).and_then(|bits| crate::check::constant::unary(op, scalar, bits));
        self.add(folded.map_or(ExprKind::Unary(op, operand), ExprKind::Constant), self.type_of(operand), span)
    }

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
        let Some(ty) = self.operation_type(op, left, right, span) else { return self.poison(span) };
        let enumeration = self.type_of(left);
        let keeps_enum =
            enumeration == self.type_of(right) && self.types().enumeration(enumeration).is_some_and(|it| !it.scoped);
        let (left, right) = (self.implicit_numeric(left, ty), self.implicit_numeric(right, ty));
        if matches!(op, BinaryOp::And | BinaryOp::Or) && self.is_2021() {
            if ty.numeric().is_some_and(|(_, shape)| shape.len() > 1) {
                let name = if op == BinaryOp::And { "and" } else { "or" };
                let message = format!("`{}` takes scalars: for vectors, use `{name}(a, b)`", op.spelling());
                self.wrong_dialect(span, message, Dialect::Hlsl2018);
                return self.poison(span);
            }
            let [left, right] = [left, right].map(|operand| self.numeric_conversion(operand, TypeId::BOOL));
            let decided = self.constant(Scalar::Bool, u64::from(op == BinaryOp::Or), span);
            let (accept, reject) = if op == BinaryOp::And { (right, decided) } else { (decided, right) };
            return self.add(ExprKind::Conditional(left, accept, reject), TypeId::BOOL, span);
        }
        let result = self.operation(op, left, right, span);
        if keeps_enum && self.type_of(result) != TypeId::BOOL {
            self.numeric_conversion(result, enumeration)
        } else {
            result
        }
    }

    /// An operator on operands that have one type already.
    pub fn operation(&mut self, op: BinaryOp, left: ExprId, right: ExprId, span: Span) -> ExprId {
        let ty = self.type_of(left);
        let folded = match (self.scalar_constant(left), self.scalar_constant(right), ty.numeric()) {
            (Some(a), Some(b), Some((scalar, _))) => fold::binary(fold::opcode(op, scalar), scalar, a, b),
            _ => None,
        };
        let result = if compares(op) { ty.with_scalar(Scalar::Bool) } else { ty };
        self.add(folded.map_or(ExprKind::Binary(op, left, right), ExprKind::Constant), result, span)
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
            ShiftLeft | ShiftRight if a == Scalar::LiteralInt && !b.is_literal() => self.shifted_literal(left, b),
            ShiftLeft | ShiftRight => promoted(a),
            And | Or => Scalar::Bool,
            BitAnd | BitOr | BitXor | Equal | NotEqual => a.common(b),
            _ => promoted(a.common(b)),
        };
        let Some(shape) = common_shape(left_shape, right_shape) else {
            let [left, right] = [left, right].map(|operand| self.type_name(self.type_of(operand)));
            let message = format!("`{}` cannot combine `{left}` and `{right}`", op.spelling());
            let report = self.error(Code::TypeMismatch, span, message);
            if op == Multiply {
                report.help("`*` works element by element; `mul(a, b)` is the matrix product");
            }
            return None;
        };
        Some(TypeId::new(scalar, shape))
    }

    /// The type of the `1` in `1 << count`.
    fn shifted_literal(&self, literal: ExprId, count: Scalar) -> Scalar {
        let value = self.scalar_constant(literal).unwrap_or(0) as i64;
        let wide = count.bits() == 64 || value > u32::MAX.into() || value < i32::MIN.into();
        match (wide, value < 0 || self.is_legacy() && value <= i32::MAX.into()) {
            (false, false) => Scalar::U32,
            (false, true) => Scalar::I32,
            (true, false) => Scalar::U64,
            (true, true) => Scalar::I64,
        }
    }

    pub fn conditional(&mut self, operands @ [condition, ..]: [ExprId; 3], span: Span) -> ExprId {
        let lanes = self.type_of(condition).numeric().map_or(1, |(_, shape)| shape.len());
        if lanes > 1 && self.is_2021() {
            let message = "the condition of `?:` is a scalar: for vectors, use `select(condition, a, b)`";
            self.wrong_dialect(self.span_of(condition), message, Dialect::Hlsl2018);
            return self.poison(span);
        }
        self.choice(operands, self.is_2021(), span)
    }

    /// `?:` and `select`.
    pub fn choice(&mut self, [condition, accept, reject]: [ExprId; 3], lazy: bool, span: Span) -> ExprId {
        let [test, a, b] = [condition, accept, reject].map(|operand| self.type_of(operand));
        if test.is_error() || a.is_error() || b.is_error() {
            return self.poison(span);
        }
        let lanes = test.numeric().map_or(Shape::Scalar, |(_, shape)| shape);
        let ty = match (self.types().arithmetic(a), self.types().arithmetic(b)) {
            _ if a == b && lanes.len() == 1 => Some(a),
            (Some((a, first)), Some((b, second))) => {
                let shape = common_shape(first, second).and_then(|shape| common_shape(shape, lanes));
                let literal = a.is_literal() && b.is_literal();
                shape.map(|shape| TypeId::new(if literal { a.max(b) } else { a.common(b) }, shape))
            }
            _ if lanes.len() > 1 => None,
            _ => [(b, a), (a, b)]
                .into_iter()
                .find(|&(from, to)| self.conversion(from, to, false).is_some())
                .map(|it| it.1),
        };
        let Some(ty) = ty else {
            let message = format!("the two choices are `{}` and `{}`", self.type_name(a), self.type_name(b));
            return self.fail(Code::TypeMismatch, span, message);
        };
        let shape = ty.numeric().filter(|_| lanes.len() > 1).map_or(Shape::Scalar, |(_, shape)| shape);
        let condition = self.truth(condition, shape);
        let [accept, reject] = [accept, reject].map(|choice| match ty.is_numeric() {
            true => self.implicit_numeric(choice, ty),
            false => self.convert(choice, ty),
        });
        let kind = match [condition, accept, reject].map(|operand| self.scalar_constant(operand)) {
            [Some(test), Some(a), Some(b)] => ExprKind::Constant(if test == 0 { b } else { a }),
            _ if lazy || !ty.is_numeric() => ExprKind::Conditional(condition, accept, reject),
            _ => ExprKind::Select(condition, accept, reject),
        };
        self.add(kind, ty, span)
    }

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
        self.compound(op, target, value, false, span)
    }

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
        if self.conversion(working, ty, true).is_none() {
            return self.mismatch(value, ty);
        }
        let shape = self.types().arithmetic(ty).map_or(Shape::Scalar, |(_, shape)| shape);
        let working = working.numeric().map_or(working, |(scalar, _)| TypeId::new(scalar, shape));
        let value = self.implicit_numeric(value, working);
        if !self.write(target) {
            return self.poison(span);
        }
        self.add(ExprKind::Compound { op, target, value, postfix }, ty, span)
    }
}

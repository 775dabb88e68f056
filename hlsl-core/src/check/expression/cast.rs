//! Builds implicit conversions and casts, where `conversion.rs` allows them.

use crate::check::Checker;
use crate::check::conversion::Conversion;
use crate::diagnostic::{Code, Warning};
use crate::source::Span;
use crate::typed::{ExprId, ExprKind, Program};
use crate::types::{Scalar, Shape, Type, TypeId};
use crate::{fold, limits};

impl Checker<'_> {
    /// `expr` as a value of type `to`, by an implicit conversion.
    pub fn convert(&mut self, expr: ExprId, to: TypeId) -> ExprId {
        if self.type_of(expr) == to {
            return expr;
        }
        match self.conversions().implicit(self.type_of(expr), to) {
            Some(Conversion::Numeric) => self.implicit_numeric(expr, to),
            Some(conversion) => self.apply(conversion, expr, to, self.span_of(expr)),
            None => self.mismatch(expr, to),
        }
    }

    /// Reports that `expr` does not convert to `to`, and returns an error expression.
    pub fn mismatch(&mut self, expr: ExprId, to: TypeId) -> ExprId {
        let from = self.type_of(expr);
        let span = self.span_of(expr);
        if self.has_unknown_contents(from) || self.has_unknown_contents(to) {
            return self.poison(span);
        }
        let message = format!("expected `{}`, found `{}`", self.type_name(to), self.type_name(from));
        let can_cast = self.conversions().explicit(from, to).is_some();
        let help = can_cast.then(|| format!("a cast converts it: `({})`", self.type_name(to)));
        self.fail_with_help(Code::TypeMismatch, span, message, help)
    }

    /// `(to)expr`.
    pub fn cast(&mut self, expr: ExprId, to: TypeId, span: Span) -> ExprId {
        let from = self.type_of(expr);
        if to == TypeId::VOID {
            return self.add(ExprKind::Convert(expr), to, span);
        }
        match self.conversions().explicit(from, to) {
            Some(conversion) => self.apply(conversion, expr, to, span),
            None if self.has_unknown_contents(from) || self.has_unknown_contents(to) => self.poison(span),
            None => {
                let message = format!("cannot cast `{}` to `{}`", self.type_name(from), self.type_name(to));
                self.fail(Code::TypeMismatch, span, message)
            }
        }
    }

    fn apply(&mut self, conversion: Conversion, expr: ExprId, to: TypeId, span: Span) -> ExprId {
        let from = self.type_of(expr);
        match conversion {
            Conversion::Identity if from == to => expr,
            Conversion::Identity => self.poison(span),
            Conversion::Numeric => self.numeric_conversion(expr, to),
            Conversion::ToBase => self.as_base(expr, to),
            Conversion::Unwrap => {
                let contents = self.unwrapped(expr);
                self.cast(contents, to, span)
            }
            Conversion::Flatten if !self.may_flatten(from, span) => self.poison(span),
            Conversion::Flatten
                if self.types().contents(from).has_bitfields || self.types().contents(to).has_bitfields =>
            {
                self.add(ExprKind::Convert(expr), to, span)
            }
            Conversion::Flatten => self.add(ExprKind::Flatten(vec![expr]), to, span),
            Conversion::Handle if from.is_numeric() => {
                let address = self.numeric_conversion(expr, TypeId::UINT64);
                self.add(ExprKind::Convert(address), to, span)
            }
            Conversion::Handle => self.add(ExprKind::Convert(expr), to, span),
        }
    }

    /// Whether `ty` is small enough to be taken apart into scalars. If not, that has been reported.
    pub fn may_flatten(&mut self, ty: TypeId, span: Span) -> bool {
        let fits = self.types().contents(ty).leaves <= limits::FLATTENED_SCALARS;
        if !fits {
            self.error(Code::Limit, span, format!("this takes apart more than {} scalars", limits::FLATTENED_SCALARS));
        }
        fits
    }

    /// `expr` as a condition of this shape.
    pub fn convert_to_bool(&mut self, expr: ExprId, shape: Shape) -> ExprId {
        let to = TypeId::new(Scalar::Bool, shape);
        match self.types().get(self.type_of(expr)) {
            Type::Pointer(..) => self.cast(expr, to, self.span_of(expr)),
            _ => self.convert(expr, to),
        }
    }

    /// A conversion between numbers that is known to exist, with a warning if it drops any.
    pub fn implicit_numeric(&mut self, expr: ExprId, to: TypeId) -> ExprId {
        let from = self.type_of(expr);
        if from == to {
            return expr;
        }
        if let Some((_, from_shape)) = from.numeric()
            && let Some((_, to_shape)) = to.numeric()
            && to_shape.len() < from_shape.len()
            && self.reports.wants(Warning::ImplicitTruncation)
        {
            let message = format!("`{}` is cut down to `{}`", self.type_name(from), self.type_name(to));
            let span = self.span_of(expr);
            self.reports
                .warning(Warning::ImplicitTruncation, span, message)
                .help("a swizzle or a cast says that this is meant");
        }
        self.numeric_conversion(expr, to)
    }

    /// A conversion between numbers that is known to exist, without a warning. A constant is folded.
    pub fn numeric_conversion(&mut self, expr: ExprId, to: TypeId) -> ExprId {
        let from = self.type_of(expr);
        if from == to {
            return expr;
        }
        let span = self.span_of(expr);
        let Some((source, _)) = self.types().arithmetic(from) else { return self.poison(span) };
        let Some((target, shape)) = self.types().arithmetic(to) else { return self.poison(span) };
        if let ExprKind::Constant(bits) = self.program[expr].kind {
            let folded = ExprKind::Constant(fold::convert(source, target, bits));
            if shape == Shape::Scalar {
                return self.add(folded, to, span);
            }
            let scalar = self.add(folded, TypeId::scalar(target), span);
            return self.add(ExprKind::Convert(scalar), to, span);
        }
        // Each choice is converted by itself, so that `c ? 0xffffffff : 0` need not fit an `int` on the way.
        if source == Scalar::LiteralInt
            && target.is_float()
            && let ExprKind::Conditional(test, accept, reject) | ExprKind::Select(test, accept, reject) =
                self.program[expr].kind
            && from.with_scalar(target) == to
        {
            let accept = self.numeric_conversion(accept, to);
            let reject = self.numeric_conversion(reject, to);
            let kind = match self.program[expr].kind {
                ExprKind::Conditional(..) => ExprKind::Conditional(test, accept, reject),
                _ => ExprKind::Select(test, accept, reject),
            };
            return self.add(kind, to, span);
        }
        // Arithmetic on integer literals is signed, so only a wider type can stand in for theirs.
        match (source, target) {
            (Scalar::LiteralInt, Scalar::I64 | Scalar::U64) => retype_literals(&mut self.program, expr, Scalar::I64),
            (Scalar::LiteralFloat, Scalar::F16 | Scalar::F64) => retype_literals(&mut self.program, expr, target),
            _ => {}
        }
        if self.type_of(expr) == to { expr } else { self.add(ExprKind::Convert(expr), to, span) }
    }
}

/// Gives an expression made of literals, such as `c ? 0.1 : 0.2`, the type that it is wanted in.
fn retype_literals(program: &mut Program, expr: ExprId, scalar: Scalar) {
    let ty = program[expr].ty;
    let Some((literal, _)) = ty.numeric() else { return };
    if !literal.is_literal() || literal.is_float() != scalar.is_float() {
        return;
    }
    match program[expr].kind {
        ExprKind::Constant(ref mut bits) => *bits = fold::convert(literal, scalar, *bits),
        ExprKind::Unary(_, a) | ExprKind::Swizzle(a, _) | ExprKind::Convert(a) | ExprKind::Comma(_, a) => {
            retype_literals(program, a, scalar);
        }
        ExprKind::Binary(_, a, b) | ExprKind::Select(_, a, b) | ExprKind::Conditional(_, a, b) => {
            retype_literals(program, a, scalar);
            retype_literals(program, b, scalar);
        }
        _ => return,
    }
    program[expr].ty = ty.with_scalar(scalar);
}

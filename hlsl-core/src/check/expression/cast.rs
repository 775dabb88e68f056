//! Implicit conversions and casts.

use crate::check::Checker;
use crate::diagnostic::{Code, Warning};
use crate::source::Span;
use crate::typed::{ExprId, ExprKind};
use crate::types::{Object, Scalar, Shape, Type, TypeId};
use crate::{Dialect, fold, limits};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conversion {
    Identity,
    Numeric,
    ToBase,
    /// From a `ConstantBuffer<T>` to `T`, and on from there.
    Unwrap,
    Flatten,
    /// Between kinds of handle: resources, pointers, interfaces.
    Handle,
}

pub fn shape_converts(from: Shape, to: Shape) -> bool {
    let is_line = |shape: Shape| shape.grid().is_none();
    match (from, to) {
        _ if from.len() == 1 || to.len() == 1 => true,
        (Shape::Matrix(rows, columns), Shape::Matrix(fewer_rows, fewer_columns)) => {
            fewer_rows <= rows && fewer_columns <= columns
        }
        _ => from.len() == to.len() || (is_line(from) && is_line(to) && to.len() < from.len()),
    }
}

/// The shape in which an operator works on these two.
pub fn common_shape(a: Shape, b: Shape) -> Option<Shape> {
    match (a, b) {
        (_, Shape::Scalar) => Some(a),
        _ if a.len() == 1 => Some(b),
        _ if b.len() == 1 => Some(a),
        (Shape::Matrix(rows, columns), Shape::Matrix(other_rows, other_columns)) => {
            let shape = Shape::Matrix(rows.min(other_rows), columns.min(other_columns));
            (shape == a || shape == b).then_some(shape)
        }
        _ if shape_converts(b, a) => Some(a),
        _ => shape_converts(a, b).then_some(b),
    }
}

impl Checker<'_> {
    pub fn conversion(&self, from: TypeId, to: TypeId, explicit: bool) -> Option<Conversion> {
        if from == to || from.is_error() || to.is_error() {
            return Some(Conversion::Identity);
        }
        let types = self.types();
        if let (Some((_, wide)), Some((_, narrow))) = (types.arithmetic(from), types.arithmetic(to)) {
            let needs_cast = !to.is_numeric() || types.enumeration(from).is_some_and(|it| it.scoped);
            return (shape_converts(wide, narrow) && (explicit || !needs_cast)).then_some(Conversion::Numeric);
        }
        let handle = |converts: bool| converts.then_some(Conversion::Handle);
        match (types.get(from), types.get(to)) {
            (Type::Object(from), Type::Object(to)) => handle(self.object_converts(from, to)),
            (Type::Object(Object::Constant { element, .. }), _) => {
                self.conversion(element, to, explicit).map(|_| Conversion::Unwrap)
            }
            (Type::Struct(_), Type::Struct(_)) if types.is_interface(to) => handle(types.implements(from, to)),
            (Type::Struct(_), Type::Struct(_)) if types.path_to_base(from, to).is_some() => Some(Conversion::ToBase),
            (Type::Array(element, _), Type::Array(other, None)) => handle(element == other),
            (Type::Pointer(pointee, _), Type::Pointer(other, _)) => handle(pointee == other),
            (Type::Pointer(..), Type::Numeric(scalar, Shape::Scalar)) => handle(explicit && !scalar.is_float()),
            (Type::Numeric(scalar, Shape::Scalar), Type::Pointer(..)) => handle(explicit && scalar.is_integer()),
            (Type::Array(..) | Type::Struct(_), _) | (_, Type::Array(..) | Type::Struct(_)) => {
                self.flattens(from, to, explicit).then_some(Conversion::Flatten)
            }
            _ => None,
        }
    }

    fn object_converts(&self, from: Object, to: Object) -> bool {
        use Object::*;
        match (from, to) {
            // The type, not the heap's name, says which array of descriptors is meant.
            (HeapItem { .. }, _) => to.register_class().is_some(),
            (Structured { kind, element, .. }, Structured { kind: other_kind, element: other, .. }) => {
                kind == other_kind && element == other
            }
            (Image(kind, element), Image(other_kind, other)) => {
                let stored = |ty: TypeId| ty.numeric().map(|(scalar, shape)| (scalar.machine(), shape.len()));
                kind == other_kind && stored(element).is_some() && stored(element) == stored(other)
            }
            (LegacySampler(Some(_)), LegacySampler(Some(_))) => false,
            (LegacySampler(_), LegacySampler(_) | Sampler { .. }) | (Sampler { .. }, LegacySampler(_)) => true,
            _ => false,
        }
    }

    fn flattens(&self, from: TypeId, to: TypeId, explicit: bool) -> bool {
        let types = self.types();
        let (source, target) = (types.contents(from), types.contents(to));
        let unbounded = |ty| matches!(types.get(ty), Type::Array(_, None));
        if from == TypeId::VOID || to == TypeId::VOID || unbounded(from) || unbounded(to) {
            return false;
        }
        if types.arithmetic(from).is_some_and(|(_, shape)| shape.len() == 1) && (explicit || self.is_legacy()) {
            return true;
        }
        let is_struct = |ty| types.structure(types.innermost(ty)).is_some();
        // No cast can name a struct that has no name.
        let is_named = types.structure(to).is_none_or(|structure| !structure.name.is_empty());
        let strict = self.is_2021() && is_named && (types.structure(from).is_some() || types.structure(to).is_some());
        let enough = if explicit { source.leaves >= target.leaves } else { source.leaves == target.leaves && !strict };
        if !enough || source.leaves > limits::FLATTENED_SCALARS {
            return enough;
        }
        let (mut sources, mut targets) = (Vec::new(), Vec::new());
        types.leaves(from, &mut sources);
        types.leaves(to, &mut targets);
        let any_number = explicit || self.is_legacy() || !(is_struct(from) || is_struct(to));
        let arrays = !from.is_numeric() && !to.is_numeric();
        (explicit || arrays || self.is_legacy())
            && sources.iter().zip(&targets).all(|(&a, &b)| a == b || (any_number && self.leaf_converts(a, b)))
    }

    pub fn leaf_converts(&self, from: TypeId, to: TypeId) -> bool {
        matches!(self.conversion(from, to, true), Some(Conversion::Identity | Conversion::Numeric | Conversion::Handle))
    }

    pub fn convert(&mut self, expr: ExprId, to: TypeId) -> ExprId {
        if self.type_of(expr) == to {
            return expr;
        }
        match self.conversion(self.type_of(expr), to, false) {
            Some(Conversion::Numeric) => self.implicit_numeric(expr, to),
            Some(conversion) => self.apply(conversion, expr, to, self.span_of(expr)),
            None => self.mismatch(expr, to),
        }
    }

    pub fn mismatch(&mut self, expr: ExprId, to: TypeId) -> ExprId {
        let (from, span) = (self.type_of(expr), self.span_of(expr));
        if self.is_spoilt(from) || self.is_spoilt(to) {
            return self.poison(span);
        }
        let message = format!("expected `{}`, found `{}`", self.type_name(to), self.type_name(from));
        let by_cast = self.conversion(from, to, true).is_some();
        let help = format!("a cast converts it: `({})`", self.type_name(to));
        let report = self.error(Code::TypeMismatch, span, message);
        if by_cast {
            report.help(help);
        }
        self.poison(span)
    }

    pub fn cast(&mut self, expr: ExprId, to: TypeId, span: Span) -> ExprId {
        let from = self.type_of(expr);
        if to == TypeId::VOID {
            return self.add(ExprKind::Convert(expr), to, span);
        }
        match self.conversion(from, to, true) {
            Some(conversion) => self.apply(conversion, expr, to, span),
            None if self.is_spoilt(from) || self.is_spoilt(to) => self.poison(span),
            None => {
                let message = format!("cannot cast `{}` to `{}`", self.type_name(from), self.type_name(to));
                self.fail(Code::TypeMismatch, span, message)
            }
        }
    }

    fn apply(&mut self, conversion: Conversion, expr: ExprId, to: TypeId, span: Span) -> ExprId {
        match conversion {
            Conversion::Identity if self.type_of(expr) == to => expr,
            Conversion::Identity => self.poison(span),
            Conversion::Numeric => self.numeric_conversion(expr, to),
            Conversion::ToBase => self.as_base(expr, to),
            Conversion::Unwrap => {
                let contents = self.unwrapped(expr);
                self.cast(contents, to, span)
            }
            Conversion::Flatten
                if self.type_of(expr).is_numeric() && self.types().contents(self.type_of(expr)).leaves == 1 =>
            {
                self.add(ExprKind::Flatten(vec![expr]), to, span)
            }
            Conversion::Flatten if !self.may_flatten(self.type_of(expr), span) => self.poison(span),
            Conversion::Flatten => self.add(ExprKind::Flatten(vec![expr]), to, span),
            Conversion::Handle => {
                let is_address = self.type_of(expr).is_numeric();
                let expr = if is_address { self.numeric_conversion(expr, TypeId::UINT64) } else { expr };
                self.add(ExprKind::Convert(expr), to, span)
            }
        }
    }

    pub fn may_flatten(&mut self, ty: TypeId, span: Span) -> bool {
        let fits = self.types().contents(ty).leaves <= limits::FLATTENED_SCALARS;
        if !fits {
            self.error(Code::Limit, span, format!("this takes apart more than {} scalars", limits::FLATTENED_SCALARS));
        }
        fits
    }

    /// A condition of this shape.
    pub fn truth(&mut self, expr: ExprId, shape: Shape) -> ExprId {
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
        if let (Some((_, wide)), Some((_, narrow))) = (from.numeric(), to.numeric())
            && narrow.len() < wide.len()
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

    pub fn numeric_conversion(&mut self, expr: ExprId, to: TypeId) -> ExprId {
        let (from, span) = (self.type_of(expr), self.span_of(expr));
        if from == to {
            return expr;
        }
        let (Some((source, _)), Some((target, shape))) = (self.types().arithmetic(from), self.types().arithmetic(to))
        else {
            return self.poison(span);
        };
        if let ExprKind::Constant(bits) = self.program[expr].kind {
            let kind = ExprKind::Constant(fold::convert(source, target, bits));
            let scalar = self.add(kind, if shape == Shape::Scalar { to } else { TypeId::scalar(target) }, span);
            return if shape == Shape::Scalar { scalar } else { self.add(ExprKind::Convert(scalar), to, span) };
        }
        // Each choice is converted by itself, so that `c ? 0xffffffff : 0` need not fit an `int` on the way.
        if source == Scalar::LiteralInt
            && target.is_float()
            && let ExprKind::Conditional(test, a, b) | ExprKind::Select(test, a, b) = self.program[expr].kind
            && from.with_scalar(target) == to
        {
            let (is_lazy, [a, b]) = (
                matches!(self.program[expr].kind, ExprKind::Conditional(..)),
                [a, b].map(|choice| self.numeric_conversion(choice, to)),
            );
            return self.add(
                if is_lazy { ExprKind::Conditional(test, a, b) } else { ExprKind::Select(test, a, b) },
                to,
                span,
            );
        }
        // Arithmetic on integer literals is signed, so only a wider type can stand in for theirs.
        match (source, target) {
            (Scalar::LiteralInt, Scalar::I64 | Scalar::U64) => self.retype(expr, Scalar::I64),
            (Scalar::LiteralFloat, Scalar::F16 | Scalar::F64) => self.retype(expr, target),
            _ => {}
        }
        if self.type_of(expr) == to { expr } else { self.add(ExprKind::Convert(expr), to, span) }
    }

    /// Gives an expression made of literals, such as `c ? 0.1 : 0.2`, the type that it is wanted in.
    fn retype(&mut self, expr: ExprId, scalar: Scalar) {
        let Some((literal, _)) = self.type_of(expr).numeric().filter(|it| it.0.is_literal()) else { return };
        if literal.is_float() != scalar.is_float() {
            return;
        }
        let operands = match self.program[expr].kind {
            ExprKind::Constant(ref mut bits) => {
                *bits = fold::convert(literal, scalar, *bits);
                [None, None]
            }
            ExprKind::Unary(_, a) | ExprKind::Swizzle(a, _) | ExprKind::Convert(a) | ExprKind::Comma(_, a) => {
                [Some(a), None]
            }
            ExprKind::Binary(_, a, b) | ExprKind::Select(_, a, b) | ExprKind::Conditional(_, a, b) => {
                [Some(a), Some(b)]
            }
            _ => return,
        };
        operands.into_iter().flatten().for_each(|operand| self.retype(operand, scalar));
        self.program[expr].ty = self.type_of(expr).with_scalar(scalar);
    }

    pub fn needs_legacy(&mut self, span: Span, message: impl Into<String>) {
        if !self.is_legacy() {
            self.wrong_dialect(span, message, Dialect::Legacy);
        }
    }
}

//! Members, swizzles and subscripts.

use crate::check::Checker;
use crate::check::name::scope::{Entity, ScopeId, Space};
use crate::diagnostic::{Code, Warning};
use crate::reflect::Dimension;
use crate::source::Span;
use crate::syntax::ast::{self, Name, Path, Segment};
use crate::typed::{ExprId, ExprKind, Swizzle};
use crate::types::{BufferKind, ImageKind, Object, Scalar, Shape, Type, TypeId};

impl<'a> Checker<'a> {
    /// A `ConstantBuffer<T>` stands for its contents.
    pub fn unwrapped(&mut self, expr: ExprId) -> ExprId {
        match self.types().object(self.type_of(expr)) {
            Some(Object::Constant { element, .. }) => self.add(ExprKind::Contents(expr), element, self.span_of(expr)),
            _ => expr,
        }
    }

    /// The `Base` and the `f` of `object.Base::f`.
    pub fn split_member_path(&mut self, object: ExprId, path: &'a Path) -> Result<(Option<ScopeId>, &'a Segment), ()> {
        let class = self.scopes.of_type(self.type_of(object));
        let first = path.segments.first().ok_or(())?.name.symbol;
        let scope = class.filter(|&class| self.scopes.member(class, first, Space::Types).is_some());
        self.in_scope(scope.unwrap_or(self.scope), |checker| checker.split_path(path))
    }

    pub fn member(&mut self, base: ExprId, within: Option<ScopeId>, name: Name, span: Span) -> ExprId {
        let ty = self.type_of(base);
        if let Some((scalar, shape)) = ty.numeric() {
            return match swizzle(self.text(name.symbol), shape) {
                Ok(lanes) => self.swizzled(base, scalar, lanes, span),
                Err(problem) => {
                    let message =
                        format!("`{}` has no member `{}`: {problem}", self.type_name(ty), self.text(name.symbol));
                    let respelt = crate::check::name::unresolved::respell_swizzle(self.text(name.symbol), shape);
                    let report = self.error(Code::UnknownMember, name.span, message);
                    if let Some(respelt) = respelt {
                        report.help(format!("did you mean `{respelt}`?"));
                    }
                    self.poison(name.span)
                }
            };
        }
        let base = self.unwrapped(base);
        let ty = self.type_of(base);
        let scope = within.or(self.scopes.of_type(ty));
        if let Some(entity) = scope.and_then(|scope| self.scopes.member(scope, name.symbol, Space::Values)) {
            return self.entity(
                entity,
                Name { span: if entity == Entity::Error { name.span } else { span }, ..name },
                Some(base),
            );
        }
        match self.types().get(ty) {
            Type::Error => self.poison(span),
            Type::Object(Object::Patch { length, .. }) if self.text(name.symbol) == "Length" => {
                self.constant(Scalar::U32, length.into(), span)
            }
            Type::Array(_, Some(length)) if self.text(name.symbol) == "Length" && !self.is_2021() => {
                self.constant(Scalar::U32, length.into(), span)
            }
            _ => self.no_such_member(ty, name, "member"),
        }
    }

    pub fn swizzled(&mut self, base: ExprId, scalar: Scalar, lanes: Swizzle, span: Span) -> ExprId {
        self.add(ExprKind::Swizzle(base, lanes), TypeId::lanes(scalar, lanes.lanes().len() as u32), span)
    }

    /// The part of `object` that is its base class `base`.
    pub fn as_base(&mut self, mut object: ExprId, base: TypeId) -> ExprId {
        let (ty, span) = (self.type_of(object), self.span_of(object));
        if ty == base || ty.is_error() {
            return object;
        }
        let Some(path) = self.types().path_to_base(ty, base) else {
            let message = format!("this member belongs to `{}`, not to `{}`", self.type_name(base), self.type_name(ty));
            return self.fail(Code::UnknownMember, span, message);
        };
        for index in path {
            object = self.add(ExprKind::Field(object, index), self.types().member(self.type_of(object), index), span);
        }
        object
    }

    pub fn field(&mut self, object: ExprId, owner: TypeId, index: u32, bitfield: Option<u32>, span: Span) -> ExprId {
        let object = self.as_base(object, owner);
        if self.type_of(object).is_error() {
            return object;
        }
        let field = &self.types().fields(owner)[index as usize];
        let bits = bitfield.map(|at| field.bitfields[at as usize]);
        let unit = self.add(ExprKind::Field(object, index), field.ty, span);
        bits.map_or(unit, |bits| {
            self.add(ExprKind::Bitfield { unit, first: bits.first, width: bits.width }, bits.ty, span)
        })
    }

    pub fn subscript(&mut self, base: ast::ExprId, index: ast::ExprId, span: Span) -> ExprId {
        let ast = self.ast;
        let base = if let ast::ExprKind::Index(view, level) = ast.exprs[base.0 as usize].kind
            && let ast::ExprKind::Member(object, name) = ast.exprs[view.0 as usize].kind
            && let view_name @ ("mips" | "sample") = self.text(name.symbol)
        {
            let by_sample = view_name == "sample";
            let (object, level) = (self.expr(object), self.expr(level));
            if let Some(Object::Image(kind, element)) = self.types().object(self.type_of(object))
                && (if by_sample { kind.multisampled } else { kind.has_mips() })
            {
                let (level, index) = (self.convert(level, TypeId::UINT), self.expr(index));
                return self.texel(object, (kind, element), index, Some(level), span);
            }
            let view = self.member(object, None, name, ast.exprs[view.0 as usize].span);
            self.element(view, level, ast.exprs[base.0 as usize].span)
        } else {
            self.expr(base)
        };
        let index = self.expr(index);
        self.element(base, index, span)
    }

    fn texel(
        &mut self,
        image: ExprId,
        (kind, element): (ImageKind, TypeId),
        index: ExprId,
        level: Option<ExprId>,
        span: Span,
    ) -> ExprId {
        if matches!(kind.dimension, Dimension::Cube | Dimension::Subpass) {
            return self.cannot_index(image, span);
        }
        // Signed and unsigned coordinates address the same texels, so either stays as it is.
        let signed = self.type_of(index).numeric().is_some_and(|(scalar, _)| scalar == Scalar::I32);
        let coordinate =
            self.convert(index, TypeId::lanes(if signed { Scalar::I32 } else { Scalar::U32 }, kind.coordinate_lanes()));
        self.add(ExprKind::Texel { image, coordinate, level }, element, span)
    }

    fn cannot_index(&mut self, base: ExprId, span: Span) -> ExprId {
        self.fail(Code::InvalidOperand, span, format!("`{}` cannot be indexed", self.type_name(self.type_of(base))))
    }

    fn element(&mut self, base: ExprId, index: ExprId, span: Span) -> ExprId {
        let ty = self.type_of(base);
        if ty.is_error() || self.type_of(index).is_error() {
            return self.poison(span);
        }
        let (element, length) = match self.types().get(ty) {
            Type::Numeric(_, Shape::Scalar) if !self.is_legacy() => return self.cannot_index(base, span),
            Type::Numeric(..) | Type::Object(Object::Patch { .. }) => {
                (self.types().member(ty, 0), Some(self.types().member_count(ty)))
            }
            Type::Array(element, length) => (element, length),
            Type::Object(Object::Image(kind, element)) => return self.texel(base, (kind, element), index, None, span),
            Type::Object(Object::Structured { kind: BufferKind::Append | BufferKind::Consume, .. }) => {
                return self.cannot_index(base, span);
            }
            Type::Object(Object::Structured { element, .. }) => (element, None),
            Type::Object(Object::Heap { sampler }) => {
                (self.program.types.intern(Type::Object(Object::HeapItem { sampler })), None)
            }
            _ => {
                return self
                    .overloaded_operator("[]", &[base, index], span)
                    .unwrap_or_else(|| self.cannot_index(base, span));
            }
        };
        let index = match self.types().arithmetic(self.type_of(index)) {
            Some((scalar, shape)) if shape.len() == 1 || self.is_legacy() || length.is_none() => {
                let signed = scalar.is_signed() || (scalar.is_float() && length.is_some());
                self.implicit_numeric(index, if signed { TypeId::INT } else { TypeId::UINT })
            }
            _ => {
                let message = format!("an index is a scalar, not `{}`", self.type_name(self.type_of(index)));
                return self.fail(Code::TypeMismatch, self.span_of(index), message);
            }
        };
        match (self.evaluate(index).map(|value| value[0] as i64), length) {
            (Some(at), Some(length)) if !(0..length.into()).contains(&at) => {
                let (place, message) = (self.span_of(index), format!("`{}` has no element {at}", self.type_name(ty)));
                if !self.is_legacy() || ty.is_numeric() {
                    return self.fail(Code::OutOfRange, place, message);
                }
                self.reports.warning(Warning::IndexOutOfRange, place, message);
            }
            (None, _) if matches!(self.types().get(ty), Type::Array(..)) => self.mark_indexed(base),
            _ => {}
        }
        self.add(ExprKind::Index(base, index), element, span)
    }
}

fn swizzle(text: &str, shape: Shape) -> Result<Swizzle, &'static str> {
    let mut lanes = [0; 4];
    let (mut rest, mut count) = (text.as_bytes(), 0);
    let mut notation = None;
    while !rest.is_empty() {
        let (style, lane, tail) = match (shape, rest) {
            (Shape::Matrix(rows, columns), _) => {
                let (style, row, column, tail) = match rest {
                    [b'_', b'm', row @ b'0'..=b'3', column @ b'0'..=b'3', tail @ ..] => {
                        (0, row - b'0', column - b'0', tail)
                    }
                    [b'_', row @ b'1'..=b'4', column @ b'1'..=b'4', tail @ ..] => (1, row - b'1', column - b'1', tail),
                    _ => return Err("a matrix's elements are `_m00` to `_m33`, or `_11` to `_44`"),
                };
                (style, if row < rows && column < columns { row * columns + column } else { u8::MAX }, tail)
            }
            (_, [letter @ (b'x' | b'y' | b'z'), tail @ ..]) => (0, letter - b'x', tail),
            (_, [b'w', tail @ ..]) => (0, 3, tail),
            (_, [b'r', tail @ ..]) => (1, 0, tail),
            (_, [b'g', tail @ ..]) => (1, 1, tail),
            (_, [b'b', tail @ ..]) => (1, 2, tail),
            (_, [b'a', tail @ ..]) => (1, 3, tail),
            _ => return Err("a swizzle is made of `xyzw` or of `rgba`"),
        };
        if *notation.get_or_insert(style) != style {
            return Err("a swizzle cannot mix notations");
        } else if u32::from(lane) >= shape.len() {
            return Err("it is too small for that");
        } else if count == 4 {
            return Err("a swizzle has at most four components");
        }
        lanes[count] = lane.into();
        (count, rest) = (count + 1, tail);
    }
    Ok(Swizzle::new(lanes.into_iter().take(count)))
}

//! Subscripts: of arrays, vectors, matrices, buffers, images and descriptor heaps.

use crate::check::Checker;
use crate::check::name::lookup::NameRef;
use crate::diagnostic::{Code, Warning};
use crate::reflect::Dimension;
use crate::source::Span;
use crate::syntax::ast;
use crate::typed::{ExprId, ExprKind};
use crate::types::{BufferKind, ImageKind, Object, Scalar, Shape, Type, TypeId};

/// A member of an image that takes a level before the coordinate, as in `image.mips[level][coordinate]`.
#[derive(Clone, Copy)]
enum ImageView {
    Mips,
    Sample,
}

impl ImageView {
    fn named(name: &str) -> Option<Self> {
        match name {
            "mips" => Some(Self::Mips),
            "sample" => Some(Self::Sample),
            _ => None,
        }
    }

    fn exists_on(self, kind: ImageKind) -> bool {
        match self {
            Self::Mips => kind.has_mips(),
            Self::Sample => kind.multisampled,
        }
    }
}

impl Checker<'_> {
    /// `base[index]`.
    pub fn subscript(&mut self, base: ast::ExprId, index: ast::ExprId, span: Span) -> ExprId {
        let ast = self.ast;
        let base = if let ast::ExprKind::Index(member, level) = ast[base].kind
            && let ast::ExprKind::Member(object, name) = ast[member].kind
            && let Some(view) = ImageView::named(self.text(name.symbol))
        {
            let object = self.expr(object);
            let level = self.expr(level);
            if let Some(Object::Image(kind, element)) = self.types().object(self.type_of(object))
                && view.exists_on(kind)
            {
                let level = self.convert(level, TypeId::UINT);
                let index = self.expr(index);
                return self.texel(object, kind, element, index, Some(level), span);
            }
            // It is some other member of that name.
            let member = self.member(object, NameRef::plain(name.symbol, name.span), ast[member].span);
            self.element(member, level, ast[base].span)
        } else {
            self.expr(base)
        };
        let index = self.expr(index);
        self.element(base, index, span)
    }

    fn texel(
        &mut self,
        image: ExprId,
        kind: ImageKind,
        element: TypeId,
        index: ExprId,
        level: Option<ExprId>,
        span: Span,
    ) -> ExprId {
        if matches!(kind.dimension, Dimension::Cube | Dimension::Subpass) {
            return self.cannot_index(image, span);
        }
        // Signed and unsigned coordinates address the same texels, so either stays as it is.
        let scalar = match self.type_of(index).numeric() {
            Some((Scalar::I32, _)) => Scalar::I32,
            _ => Scalar::U32,
        };
        let coordinate = self.convert(index, TypeId::lanes(scalar, kind.coordinate_lanes()));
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
            Type::Object(Object::Image(kind, element)) => return self.texel(base, kind, element, index, None, span),
            Type::Object(Object::Structured { kind: BufferKind::Append | BufferKind::Consume, .. }) => {
                return self.cannot_index(base, span);
            }
            Type::Object(Object::Structured { element, .. }) => (element, None),
            Type::Object(Object::Heap { sampler }) => {
                (self.program.types.intern(Type::Object(Object::HeapItem { sampler })), None)
            }
            _ => {
                let call = self.overloaded_operator("[]", &[base, index], span);
                return call.unwrap_or_else(|| self.cannot_index(base, span));
            }
        };
        let index_span = self.span_of(index);
        let index = match self.types().arithmetic(self.type_of(index)) {
            Some((scalar, shape)) if shape.len() == 1 || self.is_legacy() || length.is_none() => {
                let is_signed = scalar.is_signed() || (scalar.is_float() && length.is_some());
                self.implicit_numeric(index, if is_signed { TypeId::INT } else { TypeId::UINT })
            }
            _ => {
                let message = format!("an index is a scalar, not `{}`", self.type_name(self.type_of(index)));
                return self.fail(Code::TypeMismatch, index_span, message);
            }
        };
        if let Some(value) = self.evaluate(index) {
            let position = value[0] as i64;
            if length.is_some_and(|length| !(0..length.into()).contains(&position)) {
                let message = format!("`{}` has no element {position}", self.type_name(ty));
                if !self.is_legacy() || ty.is_numeric() {
                    return self.fail(Code::OutOfRange, index_span, message);
                }
                self.reports.warning(Warning::IndexOutOfRange, index_span, message);
            }
        } else if let Type::Array(..) = self.types().get(ty) {
            self.mark_indexed(base);
        }
        self.add(ExprKind::Index(base, index), element, span)
    }
}

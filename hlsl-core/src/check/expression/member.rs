//! What follows a dot and is not called: members and swizzles.

use crate::check::Checker;
use crate::check::expression::swizzle;
use crate::check::name::lookup::NameRef;
use crate::check::name::scope::Entity;
use crate::check::name::suggestion::respell_swizzle;
use crate::diagnostic::Code;
use crate::source::Span;
use crate::syntax::ast::Name;
use crate::typed::{ExprId, ExprKind, Swizzle};
use crate::types::{Object, Scalar, Type, TypeId};

impl Checker<'_> {
    /// A `ConstantBuffer<T>` stands for its contents.
    pub fn unwrapped(&mut self, expr: ExprId) -> ExprId {
        match self.types().object(self.type_of(expr)) {
            Some(Object::Constant { element, .. }) => self.add(ExprKind::Contents(expr), element, self.span_of(expr)),
            _ => expr,
        }
    }

    /// `base.member`.
    pub fn member(&mut self, base: ExprId, member: NameRef, span: Span) -> ExprId {
        let name = member.name;
        let ty = self.type_of(base);
        #[cfg(feature = "analysis")]
        self.note_member(ty, member);
        if let Some((scalar, shape)) = ty.numeric() {
            let text = self.text(name.symbol);
            return match swizzle::parse(text, shape) {
                Ok(lanes) => self.swizzled(base, scalar, lanes, span),
                Err(problem) => {
                    let message = format!("`{}` has no member `{text}`: {problem}", self.type_name(ty));
                    let help = respell_swizzle(text, shape).map(|respelt| format!("did you mean `{respelt}`?"));
                    self.fail_with_help(Code::UnknownMember, name.span, message, help)
                }
            };
        }
        let base = self.unwrapped(base);
        let ty = self.type_of(base);
        match self.find_member(ty, member) {
            Some(Entity::Error) => return self.poison(name.span),
            Some(entity) => return self.entity(entity, Name { span, ..name }, Some(base)),
            None => {}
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

    /// Some lanes of `base`, which is made of `scalar`s.
    pub fn swizzled(&mut self, base: ExprId, scalar: Scalar, lanes: Swizzle, span: Span) -> ExprId {
        self.add(ExprKind::Swizzle(base, lanes), TypeId::lanes(scalar, lanes.lanes().len() as u32), span)
    }

    /// The part of `object` that is its base class `base`.
    pub fn as_base(&mut self, mut object: ExprId, base: TypeId) -> ExprId {
        let ty = self.type_of(object);
        let span = self.span_of(object);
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

    /// The field of `object` that has this index in `owner`, its class or a base of that, or one of that field's bitfields.
    pub fn field(&mut self, object: ExprId, owner: TypeId, index: u32, bitfield: Option<u32>, span: Span) -> ExprId {
        let object = self.as_base(object, owner);
        if self.type_of(object).is_error() {
            return object;
        }
        let field = &self.types().fields(owner)[index as usize];
        let bits = bitfield.map(|index| field.bitfields[index as usize]);
        let unit = self.add(ExprKind::Field(object, index), field.ty, span);
        let Some(bits) = bits else { return unit };
        self.add(ExprKind::Bitfield { unit, first: bits.first, width: bits.width }, bits.ty, span)
    }
}

//! Enums and their values.

use crate::check::Checker;
use crate::check::name::scope::{Entity, Kind, Space};
use crate::diagnostic::Code;
use crate::fold;
use crate::syntax::ast::{self, Modifiers};
use crate::types::{Enum, Scalar, Shape, TypeId};

impl<'a> Checker<'a> {
    pub fn enum_item(&mut self, definition: &'a ast::Enum) -> TypeId {
        let mut scalar = Scalar::I32;
        if let Some(underlying) = definition.underlying {
            match self.plain_type(underlying) {
                TypeId::ERROR => {}
                ty => match ty.numeric() {
                    Some((stated, Shape::Scalar)) if !stated.is_float() => scalar = stated,
                    _ => {
                        let span = self.ast.types[underlying.0 as usize].span;
                        self.error(Code::InvalidType, span, "an enum's values are integers");
                    }
                },
            }
        }
        let name = definition.name.map_or(String::new(), |name| self.qualified(name.symbol));
        let enumeration = Enum { name: name.clone(), scalar, scoped: definition.scoped, values: Vec::new() };
        let ty = self.declare_enum(definition, enumeration);
        let Some(stated) = &definition.values else { return ty };
        let scope = self.scopes.add(Kind::Members(ty), self.scope, &name);
        let (mut next, mut values) = (0, Vec::new());
        for &(name, init) in stated {
            let stated = init.and_then(|init| self.in_scope(scope, |it| it.integer_constant(init, "an enumerator")));
            let value = fold::integer(scalar, stated.map_or(next, |value| value as u64));
            // Until the closing brace an enumerator has the underlying type, so later ones can compute with it.
            self.in_scope(scope, |checker| checker.declare(name, Entity::Constant(TypeId::scalar(scalar), value)));
            values.push((name.symbol, value));
            next = value.wrapping_add(1);
        }
        for (&(name, _), &(_, value)) in stated.iter().zip(&values) {
            self.scopes.declare(scope, name.symbol, name.span, Entity::Constant(ty, value));
            if !definition.scoped {
                self.declare(name, Entity::Constant(ty, value));
            }
        }
        if let Some(enumeration) = self.program.types.enumeration_mut(ty) {
            enumeration.values = values;
        }
        ty
    }

    /// The enum that an earlier declaration of the same kind has made, or else a new one.
    fn declare_enum(&mut self, definition: &ast::Enum, enumeration: Enum) -> TypeId {
        let Some(name) = definition.name else { return self.program.types.add_enum(enumeration) };
        if let Some(Entity::Type(ty, _)) = self.scopes.own(self.scope, name.symbol, Space::Types)
            && self
                .types()
                .enumeration(ty)
                .is_some_and(|it| (it.scalar, it.scoped) == (enumeration.scalar, enumeration.scoped))
            && (definition.values.is_none() || self.scopes.of_type(ty).is_none())
        {
            return ty;
        }
        let ty = self.program.types.add_enum(enumeration);
        self.declare(name, Entity::Type(ty, Modifiers::default()));
        ty
    }
}

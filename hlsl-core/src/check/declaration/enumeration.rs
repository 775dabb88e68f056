//! Enums and their values.

use crate::check::Checker;
use crate::check::name::scope::{Entity, Kind, Space};
use crate::diagnostic::Code;
use crate::fold;
use crate::syntax::ast::{self, Modifiers};
use crate::types::{Enum, Scalar, Shape, TypeId};

impl<'a> Checker<'a> {
    /// Declares an enum, and its values if it states them.
    pub fn enum_item(&mut self, definition: &'a ast::Enum) -> TypeId {
        let scalar = self.underlying_scalar(definition);
        let name = definition.name.map_or(String::new(), |name| self.qualified(name.symbol));
        let first_enumerator = definition.values.iter().flatten().next().map(|&(name, _)| name);
        let span = definition.name.or(first_enumerator).map(|name| name.span).unwrap_or_default();
        let enumeration = Enum { name: name.clone(), span, scalar, scoped: definition.scoped, values: Vec::new() };
        let ty = self.declare_enum(definition, enumeration);
        let Some(enumerators) = &definition.values else { return ty };

        let scope = self.scopes.add(Kind::Members(ty), self.scope, &name);
        let mut values = Vec::new();
        let mut next = 0;
        self.in_scope(scope, |checker| {
            for &(name, init) in enumerators {
                let stated = init.and_then(|init| checker.integer_constant(init, "an enumerator"));
                let value = fold::integer(scalar, stated.map_or(next, |value| value as u64));
                // Until the closing brace an enumerator has the underlying type, so later ones can compute with it.
                checker.declare(name, Entity::Constant(TypeId::scalar(scalar), value));
                values.push((name.symbol, value));
                next = value.wrapping_add(1);
            }
        });
        for (&(name, _), &(_, value)) in enumerators.iter().zip(&values) {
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

    fn underlying_scalar(&mut self, definition: &ast::Enum) -> Scalar {
        let Some(syntax) = definition.underlying else { return Scalar::I32 };
        let ty = self.plain_type(syntax);
        if let Some((scalar, Shape::Scalar)) = ty.numeric()
            && !scalar.is_float()
        {
            return scalar;
        }
        if !ty.is_error() {
            self.error(Code::InvalidType, self.ast[syntax].span, "an enum's values are integers");
        }
        Scalar::I32
    }

    /// The enum that an earlier declaration of the same kind has made, or else a new one.
    fn declare_enum(&mut self, definition: &ast::Enum, enumeration: Enum) -> TypeId {
        let Some(name) = definition.name else { return self.program.types.add_enum(enumeration) };
        #[cfg(feature = "analysis")]
        self.note_declared_again(self.scope, name, Space::Types);
        if let Some(Entity::Type(ty, _)) = self.scopes.own(self.scope, name.symbol, Space::Types)
            && let Some(earlier) = self.types().enumeration(ty)
            && earlier.scalar == enumeration.scalar
            && earlier.scoped == enumeration.scoped
            && (definition.values.is_none() || self.scopes.of_type(ty).is_none())
        {
            return ty;
        }
        let ty = self.program.types.add_enum(enumeration);
        self.declare(name, Entity::Type(ty, Modifiers::default()));
        ty
    }
}

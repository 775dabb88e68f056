//! Declarations that may stand anywhere: namespaces, typedefs, `using` and enums.

use super::Checker;
use super::declaration::Declared;
use super::scope::{Entity, Kind, Space};
use super::type_expr::TYPE_MODIFIERS;
use crate::diagnostic::Code;
use crate::fold;
use crate::source::Symbol;
use crate::syntax::ast::{self, Item, Modifiers, Name, Path};
use crate::types::{Enum, Scalar, Shape, TypeId};

impl<'a> Checker<'a> {
    pub(super) fn items(&mut self, items: &'a [Item]) {
        for item in items {
            if self.reports.is_full() {
                return;
            }
            self.item(item);
        }
    }

    pub(super) fn item(&mut self, item: &'a Item) {
        match item {
            Item::Variables(variables) => self.global_variables(variables, None),
            Item::Typedef(variables) => self.typedef(variables),
            Item::Function(function) => self.function_item(function),
            Item::Buffer(buffer) => self.buffer_item(buffer),
            Item::Namespace(name, items) => self.namespace(*name, items),
            Item::NamespaceAlias(name, path) => self.namespace_alias(*name, path),
            Item::UsingNamespace(path) => {
                if let Ok(Some(scope)) = self.qualifier(path.global, &path.segments) {
                    self.scopes.import(self.scope, scope);
                }
            }
            Item::Using(path) => self.using(path),
            Item::ForwardStruct(name) => {
                self.declare_struct(*name);
            }
            Item::Template(params, item) => self.template_item(params, item),
            Item::StaticAssert(condition, message) => {
                if self.integer_constant(*condition, "a static assertion") == Some(0) {
                    let message = message.as_ref().map_or(String::new(), |message| format!(": {message}"));
                    let span = self.ast.exprs[condition.0 as usize].span;
                    self.error(Code::InvalidDeclaration, span, format!("static assertion failed{message}"));
                }
            }
        }
    }

    fn namespace(&mut self, name: Name, items: &'a [Item]) {
        let scope = match self.scopes.own(self.scope, name.symbol, Space::Types) {
            _ if name.symbol == Symbol::EMPTY => self.scope,
            Some(Entity::Namespace(scope)) => scope,
            _ => {
                let scope = self.scopes.add(Kind::Namespace, self.scope, &self.qualified(name.symbol));
                self.declare(name, Entity::Namespace(scope));
                scope
            }
        };
        self.in_scope(scope, |checker| checker.items(items));
    }

    fn namespace_alias(&mut self, name: Name, path: &'a Path) {
        let entity = match self.qualifier(path.global, &path.segments) {
            Ok(Some(scope)) if self.scopes.kind(scope) == Kind::Namespace => Entity::Namespace(scope),
            Ok(_) => {
                Entity::Type(self.fail_type(name.span, "this is not an alias of a namespace"), Modifiers::default())
            }
            Err(()) => Entity::Type(TypeId::ERROR, Modifiers::default()),
        };
        self.declare(name, entity);
    }

    pub(super) fn typedef(&mut self, variables: &'a ast::Variables) {
        let (base, modifiers) = self.name_type(variables.ty);
        for declarator in &variables.declarators {
            let name = declarator.name;
            self.check_declaration(Declared::Typedef, base, self.ast[variables.ty].modifiers, declarator);
            let qualified = self.qualified(name.symbol);
            if let Some(structure) = self.program.types.structure_mut(base).filter(|it| it.name.is_empty()) {
                structure.name = qualified;
            }
            let ty = self.array_type(base, &declarator.dimensions, name.span);
            self.declare(name, Entity::Type(ty, Modifiers(modifiers.0 & TYPE_MODIFIERS.0)));
        }
    }

    fn using(&mut self, path: &'a Path) {
        let Ok((within, last)) = self.split_path(path) else { return };
        let found = [Space::Values, Space::Types].map(|space| self.find(within, last.name.symbol, space));
        if found == [None, None] {
            self.unknown(within, last.name, Space::Values);
        }
        for entity in found.into_iter().flatten() {
            match entity {
                Entity::Functions(set) => {
                    for callee in self.scopes.overloads(set).to_vec() {
                        self.scopes.add_overload(self.scope, last.name.symbol, last.name.span, callee);
                    }
                }
                _ => self.declare(last.name, entity),
            }
        }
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

    pub(super) fn enum_item(&mut self, definition: &'a ast::Enum) -> TypeId {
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
}

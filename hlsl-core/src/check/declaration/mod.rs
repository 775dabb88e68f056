//! The dispatch on declarations, and those that only give names: namespaces, typedefs and `using`.

pub mod attribute;
pub mod body;
pub mod enumeration;
pub mod function;
pub mod global;
pub mod global_rules;
pub mod local;
pub mod restriction;
pub mod static_member;
pub mod storage;
pub mod structure;
pub mod uniform_block;

use crate::check::declaration::restriction::Declared;
use crate::check::name::lookup::NameRef;
use crate::check::name::scope::{Entity, Kind, Space};
use crate::check::type_expr::{QualifiedType, TYPE_MODIFIERS};
use crate::check::{Checker, Reported};
use crate::diagnostic::Code;
use crate::source::Symbol;
use crate::syntax::ast::{self, Item, Modifiers, Name, Path};
use crate::types::TypeId;

impl<'a> Checker<'a> {
    /// Checks declarations in order, in the current scope.
    pub fn items(&mut self, items: &'a [Item]) {
        for item in items {
            if self.reports.is_full() {
                return;
            }
            self.item(item);
        }
    }

    /// Checks a declaration in the current scope.
    pub fn item(&mut self, item: &'a Item) {
        if self.scopes.kind(self.scope) == Kind::Namespace {
            self.scopes.advance();
        }
        match item {
            Item::Variables(variables) => self.global_variables(variables, None),
            Item::Typedef(variables) => self.typedef(variables),
            Item::Function(function) => self.function_item(function),
            Item::Buffer(buffer) => self.buffer_item(buffer),
            Item::Namespace(name, items) => self.namespace(*name, items),
            Item::NamespaceAlias(name, path) => self.namespace_alias(*name, path),
            Item::UsingNamespace(path) => {
                if let Some(scope) = self.path_scope(path) {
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
                    let message = match message {
                        Some(message) => format!("static assertion failed: {message}"),
                        None => "static assertion failed".to_owned(),
                    };
                    self.error(Code::InvalidDeclaration, self.ast[*condition].span, message);
                }
            }
        }
    }

    fn namespace(&mut self, name: Name, items: &'a [Item]) {
        #[cfg(feature = "analysis")]
        self.note_declared_again(self.scope, name, Space::Types);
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
            Err(Reported) => Entity::Type(TypeId::ERROR, Modifiers::default()),
        };
        self.declare(name, entity);
    }

    fn typedef(&mut self, variables: &'a ast::Variables) {
        let base = self.name_type(variables.ty);
        self.keep_type_attributes(base.ty, &variables.attributes);
        for declarator in &variables.declarators {
            self.check_declaration(Declared::Typedef, base.ty, self.ast[variables.ty].modifiers, declarator);
            // A struct without a name takes that of its first typedef.
            let name = self.qualified(declarator.name.symbol);
            if let Some(structure) = self.program.types.structure_mut(base.ty)
                && structure.name.is_empty()
            {
                structure.name = name;
            }
            let entity = self.alias(base, declarator);
            self.declare(declarator.name, entity);
        }
    }

    /// What the name of a typedef of `base` stands for.
    pub fn alias(&mut self, base: QualifiedType, declarator: &ast::Declarator) -> Entity {
        let ty = self.array_type(base.ty, &declarator.dimensions, declarator.name.span);
        Entity::Type(ty, base.modifiers.only(TYPE_MODIFIERS))
    }

    fn using(&mut self, path: &'a Path) {
        let Ok(NameRef { within, name, .. }) = self.resolve_path(path) else { return };
        #[cfg(feature = "analysis")]
        self.note_using(within, name);
        let value = self.find(within, name.symbol, Space::Values);
        let ty = self.find(within, name.symbol, Space::Types);
        match value {
            Some(Entity::Functions(set)) => {
                for callee in self.scopes.overloads(set).to_vec() {
                    self.scopes.add_overload(self.scope, name.symbol, name.span, callee);
                }
            }
            Some(entity) => self.declare(name, entity),
            None if ty.is_none() => self.unresolved(within, name, Space::Values),
            None => {}
        }
        if let Some(entity) = ty {
            self.declare(name, entity);
        }
    }
}

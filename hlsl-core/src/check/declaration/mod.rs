//! The dispatch on declarations, and those that only give names: namespaces, typedefs and `using`.

pub mod attribute;
pub mod body;
pub mod enumeration;
pub mod function;
pub mod global;
pub mod local;
pub mod restriction;
pub mod structure;
pub mod uniform_block;

use crate::check::Checker;
use crate::check::declaration::restriction::Declared;
use crate::check::name::scope::{Entity, Kind, Space};
use crate::check::type_expr::TYPE_MODIFIERS;
use crate::diagnostic::Code;
use crate::source::Symbol;
use crate::syntax::ast::{self, Item, Modifiers, Name, Path};
use crate::types::TypeId;

impl<'a> Checker<'a> {
    pub fn items(&mut self, items: &'a [Item]) {
        for item in items {
            if self.reports.is_full() {
                return;
            }
            self.item(item);
        }
    }

    pub fn item(&mut self, item: &'a Item) {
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

    pub fn typedef(&mut self, variables: &'a ast::Variables) {
        let (base, modifiers) = self.name_type(variables.ty);
        self.keep_type_attributes(base, &variables.attributes);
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
}

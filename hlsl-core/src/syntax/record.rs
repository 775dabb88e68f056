//! Structs, classes, interfaces and enums.

use super::Parser;
use super::ast::{Enum, ExprId, Name, Path, Struct, TemplateArg, TypeExprId, TypeExprKind};
use super::item::Place;
use super::scope::{Meaning, ScopeId};
use crate::diagnostic::Code;
use crate::source::words::*;

/// The name in a struct's definition: none, `S`, `A::S` or `A::S<int>`.
#[derive(Default)]
struct Head {
    name: Option<Name>,
    owner: Option<Box<Path>>,
    /// The scope of its members, if a qualified name has been declared before.
    scope: Option<ScopeId>,
    template_args: Option<Vec<TemplateArg>>,
}

impl Parser<'_> {
    /// A definition, or a mention such as `struct S`.
    pub(super) fn record(&mut self) -> (TypeExprKind, Meaning) {
        let is_interface = self.at(INTERFACE);
        self.advance();
        let attributes = self.attributes();
        let has_arguments = self.at_name() && self.peek(1).is(LESS) && self.scopes.in_template_head();
        // In `struct S<T>::Inner`, the arguments are those of a qualifier.
        let is_specialisation = has_arguments && !self.after_arguments(1).is_some_and(|token| token.is(COLON_COLON));
        // `struct S float x; };` is a definition whose `{` is missing.
        let lacks_brace = self.peek(1).is_name() && self.peek(2).is_name();
        let is_definition = is_specialisation || lacks_brace || matches!(self.peek(1).symbol, OPEN_BRACE | COLON);
        let mut head = Head::default();
        if self.at_path() && !is_definition {
            match self.named_type() {
                // `struct A::B { … }`
                (TypeExprKind::Path(mut path), meaning) if self.at(OPEN_BRACE) || self.at(COLON) => {
                    if let Some(last) = path.segments.pop() {
                        head.name = Some(last.name);
                        head.template_args = last.args;
                    }
                    head.owner = Some(path);
                    head.scope = meaning.members();
                }
                // A mention of an unknown name declares it.
                (TypeExprKind::Name(symbol), Meaning::Value) => {
                    let members = Some(self.declare_type(Some(Name { symbol, span: self.previous })));
                    return (TypeExprKind::Mention(symbol), Meaning::Type { members, template: false });
                }
                mention => return mention,
            }
        } else {
            head.name = self.optional_name();
        }
        let Head { name, owner, scope, mut template_args } = head;
        let scope = scope.unwrap_or_else(|| self.declare_type(name));
        let meaning = Meaning::Type { members: Some(scope), template: false };
        if is_specialisation {
            template_args = Some(self.template_args());
        }
        if let Some(name) = name
            && self.at(SEMICOLON)
        {
            return (TypeExprKind::Name(name.symbol), meaning);
        }

        let owner_scope = owner.as_ref().and_then(|owner| self.scope_of(owner));
        let outer = self.scopes.open(scope);
        if let Some(members) = owner_scope {
            self.scopes.import(members);
        }
        let is_outermost = self.deferred.is_none();
        self.deferred.get_or_insert_default();
        let bases = self.bases();
        let was_inside = std::mem::replace(&mut self.in_template_args, false);
        let members = self.braced_items(Place::Struct);
        if is_outermost {
            self.deferred_bodies();
        }
        self.in_template_args = was_inside;
        self.scopes.go_to(outer);
        let definition = Struct { attributes, is_interface, name, owner, template_args, bases, members };
        (TypeExprKind::Struct(Box::new(definition)), meaning)
    }

    /// The scope of the type's members, which it shares with its forward declaration and its specialisations.
    pub(super) fn declare_type(&mut self, name: Option<Name>) -> ScopeId {
        let Some(name) = name else { return self.scopes.create() };
        let members = self.scopes.redeclared(name.symbol).members().unwrap_or_else(|| self.scopes.create());
        let template = self.scopes.in_template_head();
        self.scopes.declare(name.symbol, Meaning::Type { members: Some(members), template });
        members
    }

    /// `: A, public B`, if it is next.
    fn bases(&mut self) -> Vec<TypeExprId> {
        let mut bases = Vec::new();
        while self.eat(if bases.is_empty() { COLON } else { COMMA }) {
            if matches!(self.token.symbol, PUBLIC | PROTECTED | PRIVATE) && self.peek(1).is_name() {
                self.advance();
            }
            let start = self.token.span;
            let packing = self.matrix_packing(self.at);
            let (kind, meaning) = self.named_type();
            if let Some(members) = meaning.members() {
                self.scopes.import(members);
            }
            bases.push(self.add_type(kind, packing, start));
        }
        bases
    }

    /// An enum's definition or declaration, or a mention such as `enum E`.
    pub(super) fn enumeration(&mut self) -> (TypeExprKind, Meaning) {
        self.advance();
        let scoped = self.eat(CLASS) || self.eat(STRUCT);
        if self.at_path() && !matches!(self.peek(1).symbol, OPEN_BRACE | COLON | SEMICOLON) {
            let span = self.token.span;
            let (kind, meaning) = self.named_type();
            if matches!(kind, TypeExprKind::Name(_)) && !meaning.is_type() {
                self.error(Code::UnknownName, span, "no enum of this name has been declared");
                return (TypeExprKind::Error, Meaning::OPAQUE_TYPE);
            }
            return (kind, meaning);
        }
        let name = if scoped { Some(self.name("the enum's name")) } else { self.optional_name() };
        let meaning = Meaning::Type { members: Some(self.declare_type(name)), template: false };
        let peak = self.descend();
        let underlying = if self.eat(COLON) { Some(self.type_name()) } else { None };
        self.ascend(peak);
        let values = if self.at(SEMICOLON) { None } else { Some(self.enum_values(scoped)) };
        if values.is_none() && !scoped && underlying.is_none() {
            let message = "an enum that is declared before its values needs a type, as in `enum E : int;`";
            self.error(Code::Syntax, self.previous, message);
        }
        (TypeExprKind::Enum(Box::new(Enum { name, scoped, underlying, values })), meaning)
    }

    /// `{ A, B = 2 }`
    fn enum_values(&mut self, scoped: bool) -> Vec<(Name, Option<ExprId>)> {
        let open = self.token.span;
        let mut values = Vec::new();
        self.expect(OPEN_BRACE);
        while !self.at(CLOSE_BRACE) && !self.at_end() {
            let value = self.name("the name of an enum value");
            let init = if self.eat(EQUAL) { Some(self.conditional()) } else { None };
            values.push((value, init));
            if !scoped {
                self.scopes.declare(value.symbol, Meaning::Value);
            }
            if !self.at(CLOSE_BRACE) && !self.eat(COMMA) {
                self.expected_after("`,` or `}`");
            }
        }
        self.close(CLOSE_BRACE, open);
        values
    }
}

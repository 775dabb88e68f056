//! Structs, classes, interfaces and enums.

use super::Parser;
use super::ast::{Enum, Name, Struct, TypeExprId, TypeExprKind};
use super::item::Place;
use super::scope::{Meaning, ScopeId};
use crate::diagnostic::Code;
use crate::source::words::*;

impl Parser<'_> {
    /// A definition, or a mention such as `struct S`.
    pub(super) fn record(&mut self) -> (TypeExprKind, Meaning) {
        let is_interface = self.at(INTERFACE);
        self.advance();
        let attributes = self.attributes();
        let is_specialisation = self.at_name() && self.peek(1).is(LESS) && self.scopes.in_template_head();
        let lacks_brace = self.peek(1).is_name() && self.peek(2).is_name();
        let is_definition = is_specialisation || lacks_brace || matches!(self.peek(1).symbol, OPEN_BRACE | COLON);
        let (mut owner, mut scope, mut template_args) = (None, None, None);
        let name = if self.at_path() && !is_definition {
            match self.named_type() {
                (TypeExprKind::Path(mut path), meaning) if self.at(OPEN_BRACE) || self.at(COLON) => {
                    let last = path.segments.pop();
                    (owner, scope) = (Some(path), meaning.members());
                    last.map(|last| {
                        template_args = last.args;
                        last.name
                    })
                }
                (TypeExprKind::Name(symbol), Meaning::Value) => {
                    let members = Some(self.declare_type(Some(Name { symbol, span: self.previous })));
                    return (TypeExprKind::Mention(symbol), Meaning::Type { members, template: false });
                }
                mention => return mention,
            }
        } else {
            self.optional_name()
        };
        let members = scope.unwrap_or_else(|| self.declare_type(name));
        let meaning = Meaning::Type { members: Some(members), template: false };
        let template_args = template_args.or_else(|| is_specialisation.then(|| self.template_args()));
        if let (Some(name), true) = (name, self.at(SEMICOLON)) {
            return (TypeExprKind::Name(name.symbol), meaning);
        }

        let outer = self.scopes.open(members);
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
        (
            TypeExprKind::Struct(Box::new(Struct {
                attributes,
                is_interface,
                name,
                owner,
                template_args,
                bases,
                members,
            })),
            meaning,
        )
    }

    /// The scope of the type's members, which it shares with its forward declaration and its specialisations.
    pub(super) fn declare_type(&mut self, name: Option<Name>) -> ScopeId {
        let Some(name) = name else { return self.scopes.create() };
        let members = self.scopes.redeclared(name.symbol).members().unwrap_or_else(|| self.scopes.create());
        let template = self.scopes.in_template_head();
        self.scopes.declare(name.symbol, Meaning::Type { members: Some(members), template });
        members
    }

    fn bases(&mut self) -> Vec<TypeExprId> {
        let mut bases = Vec::new();
        while self.eat(if bases.is_empty() { COLON } else { COMMA }) {
            if matches!(self.token.symbol, PUBLIC | PROTECTED | PRIVATE) && self.peek(1).is_name() {
                self.advance();
            }
            let (start, packing) = (self.token.span, self.matrix_packing(self.at));
            let (kind, meaning) = self.named_type();
            if let Some(members) = meaning.members() {
                self.scopes.import(members);
            }
            bases.push(self.add_type(kind, packing, start));
        }
        bases
    }

    pub(super) fn enumeration(&mut self) -> (TypeExprKind, Meaning) {
        self.advance();
        let scoped = self.eat(CLASS) || self.eat(STRUCT);
        if self.at_path() && !matches!(self.peek(1).symbol, OPEN_BRACE | COLON | SEMICOLON) {
            let (span, (kind, meaning)) = (self.token.span, self.named_type());
            if matches!(kind, TypeExprKind::Name(_)) && !meaning.is_type() {
                self.error(Code::UnknownName, span, "no enum of this name has been declared");
                return (TypeExprKind::Error, Meaning::OPAQUE_TYPE);
            }
            return (kind, meaning);
        }
        let name = if scoped { Some(self.name("the enum's name")) } else { self.optional_name() };
        let meaning = Meaning::Type { members: Some(self.declare_type(name)), template: false };
        let peak = self.descend();
        let underlying = self.eat(COLON).then(|| self.type_name());
        self.ascend(peak);
        if self.at(SEMICOLON) {
            if !scoped && underlying.is_none() {
                self.error(
                    Code::Syntax,
                    self.previous,
                    "an enum that is declared before its values needs a type, as in `enum E : int;`",
                );
            }
            return (TypeExprKind::Enum(Box::new(Enum { name, scoped, underlying, values: None })), meaning);
        }
        let (open, mut values) = (self.token.span, Vec::new());
        self.expect(OPEN_BRACE);
        while !self.at(CLOSE_BRACE) && !self.at_end() {
            let value = self.name("the name of an enum value");
            values.push((value, self.eat(EQUAL).then(|| self.conditional())));
            if !scoped {
                self.scopes.declare(value.symbol, Meaning::Value);
            }
            if !self.at(CLOSE_BRACE) && !self.eat(COMMA) {
                self.expected_after("`,` or `}`");
            }
        }
        self.close(CLOSE_BRACE, open);
        (TypeExprKind::Enum(Box::new(Enum { name, scoped, underlying, values: Some(values) })), meaning)
    }
}

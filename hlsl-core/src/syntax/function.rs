//! Functions and methods, from their parameters on.

use super::Parser;
use super::ast::{Attribute, Declarator, Function, Item, Param, StmtId, StmtKind, TypeExprId, TypeExprKind};
use super::declarator::DeclaredName;
use super::item::Place;
use super::scope::{Meaning, Position};
use crate::diagnostic::Code;
use crate::source::words::*;

/// A method's body, which is parsed after its struct because it may use members that are declared later.
pub struct DeferredBody {
    /// The index of its `{`.
    start: usize,
    position: Position,
    depth: u32,
    /// The statement that it replaces.
    body: StmtId,
}

impl Parser<'_> {
    /// What follows a function's name. A broken function gives a placeholder, or nothing.
    pub(super) fn function(
        &mut self,
        mut attributes: Vec<Attribute>,
        mut result: TypeExprId,
        head: DeclaredName,
        place: Place,
    ) -> Option<Item> {
        let DeclaredName { name, owner, owner_scope, template_args } = head;
        if name.symbol == OPERATOR {
            result = self.type_name();
        } else if matches!(self.ast[result].kind, TypeExprKind::Error) {
            self.fail(Code::Syntax, name.span, "an operator needs a result type");
        }
        if owner.is_none() {
            let meaning = if self.scopes.in_template_head() { Meaning::Template } else { Meaning::Value };
            self.scopes.declare(name.symbol, meaning);
        }
        let outer = self.scopes.open_block();
        if let Some(members) = owner_scope {
            self.scopes.import(members);
        }
        let params = self.params(place);
        let is_const = self.eat(CONST);
        result = self.array_of(result);
        let mut tail = Declarator::new(name);
        self.annotations(&mut tail, &mut attributes, Place::File);
        let has_body = self.at(OPEN_BRACE);
        if !has_body && !self.eat(SEMICOLON) {
            self.expected_after("`{` or `;`");
        }
        let is_broken = self.has_failed();
        let body = has_body.then(|| self.body(place));
        self.scopes.go_to(outer);
        if is_broken {
            let declares_a_value = owner.is_none() && !self.scopes.in_template_head();
            return declares_a_value.then(|| self.placeholder(name));
        }
        let semantic = tail.semantic;
        let function = Function { attributes, result, name, owner, template_args, params, semantic, is_const, body };
        Some(Item::Function(Box::new(function)))
    }

    fn params(&mut self, place: Place) -> Vec<Param> {
        let open = self.token.span;
        let mut params = Vec::new();
        self.expect(OPEN_PAREN);
        if self.at(VOID) && self.peek(1).is(CLOSE_PAREN) {
            self.advance();
        }
        if self.eat(CLOSE_PAREN) {
            return params;
        }
        if place == Place::Block && !self.at_attribute() && !self.at_type_name() {
            self.fail(Code::Syntax, open, "a variable is initialised with `=`, not with parentheses");
        }
        params.push(self.param());
        while self.eat(COMMA) {
            params.push(self.param());
        }
        self.close(CLOSE_PAREN, open);
        params
    }

    fn param(&mut self) -> Param {
        let mut attributes = Vec::new();
        let ty = self.specifiers(&mut attributes).ty;
        let name = if self.at_name() { self.simple_declared_name() } else { self.no_name() };
        if matches!(self.token.symbol, STAR | AMPERSAND | AND_AND) {
            self.missing_name(Place::Block);
        }
        self.scopes.declare(name.symbol, Meaning::Value);
        let mut declarator = Declarator::new(name);
        declarator.dimensions = self.dimensions();
        self.annotations(&mut declarator, &mut attributes, Place::File);
        if self.eat(EQUAL) {
            declarator.init = Some(self.initializer());
        }
        Param { attributes, ty, declarator }
    }

    /// A method's is only skipped here, and [`Self::deferred_bodies`] fills it in.
    fn body(&mut self, place: Place) -> StmtId {
        if place == Place::Block {
            let message = "a function cannot be defined in another function";
            if let Some(report) = self.give_up(Code::Syntax, self.token.span, message) {
                report.help("a `}` may be missing above");
            }
        }
        if place != Place::Struct {
            return self.block();
        }
        let start = self.at;
        let open = self.token.span;
        self.skip_brackets(CLOSE_BRACE);
        let body = self.broken_block(open);
        let deferred = DeferredBody { start, position: self.scopes.position(), depth: self.depth, body };
        self.deferred.get_or_insert_default().push(deferred);
        body
    }

    /// Parses the bodies of the methods of the struct that has just ended, and of the structs in it.
    pub(super) fn deferred_bodies(&mut self) {
        let end = self.at;
        let depth = self.depth;
        for deferred in self.deferred.take().unwrap_or_default() {
            if self.has_failed() {
                break;
            }
            self.seek(deferred.start);
            self.scopes.go_to(deferred.position);
            self.depth = deferred.depth;
            let parsed = self.block();
            let first = self.ast.first_stmt;
            let kind = std::mem::replace(&mut self.ast.stmts[(parsed.0 - first) as usize].kind, StmtKind::Empty);
            self.ast.stmts[(deferred.body.0 - first) as usize].kind = kind;
        }
        self.depth = depth;
        if !self.has_failed() {
            self.seek(end);
        }
    }
}

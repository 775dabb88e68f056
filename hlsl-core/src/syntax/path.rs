//! Names with qualifiers and template arguments, and what they mean.

use super::Parser;
use super::ast::{Name, Path, Segment};
use super::scope::{Meaning, ScopeId};
use crate::source::words::*;
use crate::source::{Symbol, Token};

/// Where a path is written, which decides whether a `<` after it opens template arguments.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PathUse {
    Type,
    Expression,
    /// After `.`.
    Member,
    /// The name that is being declared. Outside a template, `<` opens an effect's annotations.
    Declarator,
}

/// A path that was parsed to see what it is. It is kept because parsing it again would take exponential time.
pub struct PeekedPath {
    start: usize,
    end: usize,
    path: Path,
    meaning: Meaning,
}

/// How far ahead the `>` of a call such as `a.f<b>(c)` is looked for.
const LONGEST_GUESS: usize = 256;

impl Parser<'_> {
    /// Whether a name or `::` is next.
    #[inline(always)]
    pub(super) fn at_path(&self) -> bool {
        self.at_name() || self.at(COLON_COLON)
    }

    /// Whether the current token is a name that is surely a whole path.
    #[inline(always)]
    pub(super) fn at_plain_name(&self) -> bool {
        self.at_name() && !matches!(self.tokens[self.at + 1].symbol, COLON_COLON | LESS)
    }

    /// What the path that is next means, and the index of the token after it.
    pub(super) fn peek_path(&mut self) -> (Meaning, usize) {
        if self.at_plain_name() {
            return (self.scopes.find(self.token.symbol), self.at + 1);
        }
        let start = self.at;
        let previous = self.previous;
        let (path, meaning) = self.path(PathUse::Expression);
        let end = self.at;
        if !self.has_failed() {
            self.peeked = Some(PeekedPath { start, end, path, meaning });
            self.seek(start);
            self.previous = previous;
        }
        (meaning, end)
    }

    /// Takes a path, and says what its last name means.
    pub(super) fn path(&mut self, usage: PathUse) -> (Path, Meaning) {
        if let Some(peeked) = self.peeked.take()
            && peeked.start == self.at
        {
            self.seek(peeked.end);
            return (peeked.path, peeked.meaning);
        }
        let mut path = Path { global: self.eat(COLON_COLON), segments: Vec::new() };
        let mut scope = path.global.then_some(ScopeId::GLOBAL);
        loop {
            let is_first = !path.global && path.segments.is_empty();
            let is_template = (!is_first || usage == PathUse::Member) && self.eat(TEMPLATE);
            let name = if self.at(OPERATOR) { self.operator_name() } else { self.name("a name") };
            let meaning = match scope {
                Some(scope) => self.scopes.find_in(scope, name.symbol),
                None if !is_first => Meaning::Value,
                None if self.at(COLON_COLON) || usage == PathUse::Type => self.scopes.find_qualifier(name.symbol),
                None if usage == PathUse::Expression => self.scopes.find(name.symbol),
                None => self.qualifier_with_arguments(name),
            };
            let has_args = self.at(LESS) && (is_template || self.opens_arguments(name.symbol, meaning, scope, usage));
            let args = has_args.then(|| self.template_args());
            path.segments.push(Segment { name, args });
            if !self.eat(COLON_COLON) {
                return (path, meaning);
            }
            scope = meaning.members();
        }
    }

    /// The meaning of a member's or a declarator's first name, which matters only if it is the `S` of `S<T>::f`.
    fn qualifier_with_arguments(&mut self, name: Name) -> Meaning {
        let qualifies = self.at(LESS) && self.after_arguments(0).is_some_and(|token| token.is(COLON_COLON));
        if qualifies { self.scopes.find_qualifier(name.symbol) } else { Meaning::Value }
    }

    /// Whether the `<` after `name`, a member of `scope` if it is qualified, opens template arguments.
    fn opens_arguments(&mut self, name: Symbol, meaning: Meaning, scope: Option<ScopeId>, usage: PathUse) -> bool {
        match usage {
            PathUse::Type => true,
            PathUse::Declarator => self.scopes.in_template_head() || (meaning.is_type() && meaning.takes_arguments()),
            _ if meaning.takes_arguments() => true,
            _ if self.is_bare_type_after_less() => true,
            _ => {
                let is_likely = self.scopes.is_ever_template(name)
                    || scope == Some(ScopeId::VULKAN)
                    || (usage == PathUse::Member && matches!(name, LOAD | STORE));
                is_likely && self.after_arguments(0).is_some_and(|token| token.is(OPEN_PAREN))
            }
        }
    }

    /// Whether a type that starts no expression follows the current `<`. No comparison has that on its right.
    fn is_bare_type_after_less(&mut self) -> bool {
        if !self.scopes.find(self.peek(1).symbol).is_type() {
            return false;
        }
        let after = if self.peek(2).is(LESS) { self.after_arguments(2) } else { Some(self.peek(2)) };
        !after.is_some_and(|token| matches!(token.symbol, OPEN_PAREN | COLON_COLON | DOT))
    }

    /// The token after the `>` that would close the `<` that is `open` tokens ahead.
    pub(super) fn after_arguments(&self, open: usize) -> Option<&Token> {
        let mut angles = 0_i32;
        let mut brackets = 0_u32;
        for ahead in open..LONGEST_GUESS {
            match self.peek(ahead).symbol {
                OPEN_PAREN | OPEN_BRACKET => brackets += 1,
                CLOSE_PAREN | CLOSE_BRACKET => brackets = brackets.checked_sub(1)?,
                LESS if brackets == 0 => angles += 1,
                GREATER if brackets == 0 => angles -= 1,
                SHIFT_RIGHT if brackets == 0 => angles -= 2,
                SEMICOLON | OPEN_BRACE | CLOSE_BRACE | NOTHING => return None,
                _ => {}
            }
            if angles <= 0 {
                // A `>>` that closes inner arguments is followed by its own second half.
                let is_half_left = angles < 0 && open > 0;
                return Some(self.peek(if is_half_left { ahead } else { ahead + 1 }));
            }
        }
        None
    }

    /// `operator+`, as one name. Of a conversion operator, only the keyword.
    pub(super) fn operator_name(&mut self) -> Name {
        let start = self.advance();
        self.require_2021(start, "overloaded operators");
        let mut text = "operator".to_owned();
        if matches!((self.token.symbol, self.peek(1).symbol), (OPEN_PAREN, CLOSE_PAREN) | (OPEN_BRACKET, CLOSE_BRACKET))
        {
            text += self.text();
            self.advance();
        }
        if !self.token.is_word() {
            if !matches!(self.token.symbol, CLOSE_PAREN | CLOSE_BRACKET | COMMA | ARROW)
                && !is_operator(self.token.symbol)
            {
                self.expected("an operator");
            }
            text += self.text();
            self.advance();
        }
        Name { symbol: self.intern(&text), span: self.since(start) }
    }

    /// The symbol of a name that the parser makes up.
    pub(super) fn intern(&mut self, text: &str) -> Symbol {
        let symbol = self.names.intern(text);
        self.scopes.learn(self.names, self.options);
        symbol
    }
}

impl Path {
    /// Its only name, if it has no qualifier and no arguments.
    pub(super) fn as_name(&self) -> Option<Name> {
        match self.segments[..] {
            [Segment { name, args: None }] if !self.global => Some(name),
            _ => None,
        }
    }
}

//! Moves through the tokens, and keeps the tree's depth within its limit.

use super::Parser;
use super::ast::Name;
use crate::diagnostic::Code;
use crate::limits;
use crate::source::words::*;
use crate::source::{Span, Symbol, Token};

impl Parser<'_> {
    /// Whether the current token is `word`. Without optimisation, `==` on symbols would be a call.
    #[inline(always)]
    pub(super) fn at(&self, word: Symbol) -> bool {
        self.token.symbol.0 == word.0
    }

    /// Whether the current token is a name, and not a keyword.
    #[inline(always)]
    pub(super) fn at_name(&self) -> bool {
        self.token.is_name()
    }

    /// Whether the input has ended, or the current statement or item has failed.
    #[inline(always)]
    pub(super) fn at_end(&self) -> bool {
        self.token.is_end()
    }

    /// The token `ahead` places after the current one, or the end.
    #[inline(always)]
    pub(super) fn peek(&self, ahead: usize) -> &Token {
        let at = self.at + ahead;
        let last = self.tokens.len() - 1;
        &self.tokens[if at < last { at } else { last }]
    }

    /// Takes the current token, and gives its span. The end is never passed.
    #[inline(always)]
    pub(super) fn advance(&mut self) -> Span {
        if !self.token.is_end() {
            self.previous = self.token.span;
            self.at += 1;
            self.token = self.tokens[self.at];
        }
        self.previous
    }

    /// Makes the token with the index `at` the current one.
    pub(super) fn seek(&mut self, at: usize) {
        self.at = at;
        self.token = self.tokens[at];
        self.previous = self.tokens[at.saturating_sub(1)].span;
    }

    /// Takes the current token if it is `word`.
    #[inline(always)]
    pub(super) fn eat(&mut self, word: Symbol) -> bool {
        let found = self.at(word);
        if found {
            self.advance();
        }
        found
    }

    /// Takes a `>`, even one that the lexer joined to what follows.
    pub(super) fn eat_greater(&mut self) -> bool {
        self.token.symbol = match self.token.symbol {
            SHIFT_RIGHT => GREATER,
            GREATER_EQUAL => EQUAL,
            SHIFT_RIGHT_EQUAL => GREATER_EQUAL,
            _ => return self.eat(GREATER),
        };
        self.previous = self.token.span;
        self.tokens[self.at] = self.token;
        true
    }

    /// Takes `word`, or fails.
    pub(super) fn expect(&mut self, word: Symbol) {
        if !self.eat(word) {
            let what = format!("`{}`", self.names.text(word));
            self.expected(&what);
        }
    }

    /// Takes the bracket that closes the one at `open`.
    #[inline]
    pub(super) fn close(&mut self, word: Symbol, open: Span) {
        let is_closed = if word.0 == GREATER.0 { self.eat_greater() } else { self.eat(word) };
        if !is_closed {
            self.unclosed(word, open);
        }
    }

    #[cold]
    fn unclosed(&mut self, word: Symbol, open: Span) {
        let what = format!("`{}`", self.names.text(word));
        if let Some(report) = self.expected(&what) {
            report.label(open, "to close this");
        }
    }

    /// Takes the current token as a name, whatever it is.
    #[inline(always)]
    pub(super) fn take_name(&mut self) -> Name {
        Name { symbol: self.token.symbol, span: self.advance() }
    }

    /// Takes a name, or fails with "expected `what`".
    pub(super) fn name(&mut self, what: &str) -> Name {
        if self.at_name() {
            return self.take_name();
        }
        let name = self.no_name();
        self.expected(what);
        name
    }

    /// Takes a name if one is next.
    pub(super) fn optional_name(&mut self) -> Option<Name> {
        self.at_name().then(|| self.take_name())
    }

    /// The name of something that has none.
    pub(super) fn no_name(&self) -> Name {
        Name { symbol: Symbol::EMPTY, span: self.token.span }
    }

    /// The spelling of the current token.
    pub(super) fn text(&self) -> &str {
        self.names.text(self.token.symbol)
    }

    /// From `start` to the last token that was taken.
    #[inline(always)]
    pub(super) fn since(&self, start: Span) -> Span {
        start.to(self.previous)
    }

    /// Skips from an opening bracket to after the one that closes it.
    pub(super) fn skip_brackets(&mut self, close: Symbol) {
        let open = self.token;
        let mut at = self.at;
        let mut depth = 0_usize;
        while !self.tokens[at].is_end() {
            let symbol = self.tokens[at].symbol.0;
            if symbol == open.symbol.0 {
                depth += 1;
            } else if symbol == close.0 {
                depth -= 1;
            }
            if depth == 0 {
                break;
            }
            at += 1;
        }
        self.seek(at);
        self.close(close, open.span);
    }

    /// Goes a level down the tree. Every recursion of the parser passes here.
    /// Returns the peak so far, which [`Self::ascend`] takes back.
    #[inline(always)]
    pub(super) fn descend(&mut self) -> u32 {
        let peak = self.peak;
        self.peak = self.depth;
        self.depth += 1;
        self.deepen();
        peak
    }

    /// Comes back from [`Self::descend`]. The peak is that of the deeper of the new subtree and its elder siblings.
    #[inline(always)]
    pub(super) fn ascend(&mut self, peak: u32) {
        self.depth -= 1;
        if peak > self.peak {
            self.peak = peak;
        }
    }

    /// Counts a node that is put above what has just been parsed, as in `a + b + c`.
    #[inline(always)]
    pub(super) fn deepen(&mut self) {
        self.peak += 1;
        if limits::SYNTAX_DEPTH.is_exceeded_by(self.peak as usize) {
            self.too_deep();
        }
    }

    #[cold]
    fn too_deep(&mut self) {
        let message = format!("the nesting of the code exceeds the limit of {} levels", limits::SYNTAX_DEPTH);
        self.give_up(Code::Limit, self.token.span, message);
    }
}

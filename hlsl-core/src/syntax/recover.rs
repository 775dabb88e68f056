//! Syntax errors, and getting past them.
//!
//! A failure moves the cursor to the end of the input, so every rule under way finishes without checking for it.
//! The nearest statement or item then moves back and skips the broken text.

use super::Parser;
use crate::diagnostic::{Code, Report};
use crate::limits;
use crate::source::words::*;
use crate::source::{Span, Token, TokenKind};

/// What the parser remembers of its failures.
#[derive(Default)]
pub struct Recovery {
    /// The token at which the current statement or item failed.
    failed_at: Option<usize>,
    /// The token after the last item that failed. If the item there fails too, it is likely the same mistake.
    quiet_at: Option<usize>,
    /// The first token of the innermost statement or item that is being parsed.
    start: usize,
    /// There has been a failure, which may have swallowed a bracket.
    has_skipped: bool,
}

impl Parser<'_> {
    /// Whether the current statement or item has been abandoned.
    #[inline(always)]
    pub(super) fn has_failed(&self) -> bool {
        self.recovery.failed_at.is_some()
    }

    /// Abandons the current statement or item. `None` if the error is not worth reporting.
    pub(super) fn fail(&mut self, code: Code, span: Span, message: impl Into<String>) -> Option<&mut Report> {
        let is_consequence =
            self.recovery.quiet_at == Some(self.recovery.start) || (self.at_end() && self.recovery.has_skipped);
        let is_first = self.abandon();
        if is_first && !is_consequence { Some(self.reports.error(code, span, message)) } else { None }
    }

    /// Abandons the file.
    pub(super) fn give_up(&mut self, code: Code, span: Span, message: impl Into<String>) -> Option<&mut Report> {
        if self.abandon() { Some(self.reports.fatal(code, span, message)) } else { None }
    }

    /// Moves to the end of the input. False if the statement or item has failed already.
    fn abandon(&mut self) -> bool {
        if self.has_failed() {
            return false;
        }
        self.recovery.failed_at = Some(self.at);
        self.at = self.tokens.len() - 1;
        self.token = self.tokens[self.at];
        true
    }

    /// Reports an error that leaves the parser sure of its place.
    pub(super) fn error(&mut self, code: Code, span: Span, message: impl Into<String>) {
        if !self.has_failed() {
            self.reports.error(code, span, message);
        }
    }

    /// Fails at the current token with "expected `what`, found …".
    pub(super) fn expected(&mut self, what: &str) -> Option<&mut Report> {
        self.expected_at(self.token.span, what)
    }

    /// For what belongs at the end of the last token, which is where clang points too.
    pub(super) fn expected_after(&mut self, what: &str) {
        self.expected_at(self.previous.after(), what);
    }

    fn expected_at(&mut self, span: Span, what: &str) -> Option<&mut Report> {
        if self.has_failed() {
            return None;
        }
        if self.token.kind == TokenKind::Stray {
            return self.stray();
        }
        self.fail(Code::Syntax, span, format!("expected {what}, found {}", self.describe(&self.token)))
    }

    fn describe(&self, token: &Token) -> String {
        match token.kind {
            TokenKind::End => "the end of the file".to_owned(),
            TokenKind::Keyword => format!("the keyword `{}`", self.names.text(token.symbol)),
            _ => format!("`{}`", self.names.text(token.symbol)),
        }
    }

    /// Fails at a character that starts no token.
    fn stray(&mut self) -> Option<&mut Report> {
        let first = self.text().chars().next().unwrap_or_default();
        let message = match first {
            '"' => "this string has no closing `\"`".to_owned(),
            '\'' => "this character literal has no closing `'`".to_owned(),
            char::REPLACEMENT_CHARACTER => "the source is not valid UTF-8 here".to_owned(),
            _ if first.is_control() => format!("unexpected control character U+{:04X}", u32::from(first)),
            _ => format!("unexpected character `{first}` (U+{:04X})", u32::from(first)),
        };
        let report = self.fail(Code::Token, self.token.span, message)?;
        if let Some(ascii) = ascii_lookalike(first) {
            report.help(format!("it looks like `{ascii}`, but is another character"));
        }
        Some(report)
    }

    /// Takes the `;` that ends a statement or an item. One that is missing at the end of a line is taken as read.
    #[inline(always)]
    pub(super) fn semicolon(&mut self) {
        if !self.eat(SEMICOLON) {
            self.missing_semicolon();
        }
    }

    fn missing_semicolon(&mut self) {
        let span = self.previous.after();
        let ends_line = self.sources.line(span.start) != self.sources.line(self.token.span.start);
        if self.at(CLOSE_BRACE) || (ends_line && (self.token.is_word() || self.at(OPEN_BRACKET))) {
            self.error(Code::Syntax, span, format!("expected `;`, found {}", self.describe(&self.token)));
        } else {
            self.expected_after("`;`");
        }
    }

    /// Begins a statement or an item. The result is for [`Self::recover`].
    #[inline(always)]
    pub(super) fn attempt(&mut self) -> usize {
        self.recovery.start = self.at;
        self.at
    }

    /// Ends the statement that began at token `start`. If it failed, skips its rest and gives true.
    #[inline(always)]
    pub(super) fn recover(&mut self, start: usize) -> bool {
        if self.scopes.is_exhausted() {
            let message = format!("looking up type names exceeds the limit of {} steps", limits::SCOPE_STEPS);
            self.reports.fatal(Code::Limit, self.tokens[start].span, message);
            self.abandon();
        }
        let Some(failed_at) = self.recovery.failed_at else { return false };
        self.skip_broken(start, failed_at);
        true
    }

    /// [`Self::recover`] for an item. After a `}` too many, every statement of a function is a broken item,
    /// and only the first is reported.
    pub(super) fn recover_item(&mut self, start: usize) {
        if self.recover(start) {
            self.recovery.quiet_at = Some(self.at);
        }
    }

    /// Moves past the statement or item that starts at token `start` and broke at token `failed_at`.
    fn skip_broken(&mut self, start: usize, failed_at: usize) {
        if self.reports.is_full() || self.tokens[failed_at].is_end() {
            return;
        }
        let mut open_braces = 0_usize;
        // How many of the next `;` are between the parentheses of a `for`.
        let mut for_semicolons = 0_usize;
        let mut at = start;
        while !self.tokens[at].is_end() {
            let symbol = self.tokens[at].symbol;
            match symbol {
                FOR if open_braces == 0 => for_semicolons = 2,
                OPEN_BRACE => {
                    open_braces += 1;
                    for_semicolons = 0;
                }
                CLOSE_BRACE if open_braces == 0 && at > start => break,
                CLOSE_BRACE => open_braces = open_braces.saturating_sub(1),
                _ => {}
            }
            at += 1;
            let goes_on = matches!(self.tokens[at].symbol, ELSE | SEMICOLON | COMMA);
            if symbol == SEMICOLON && for_semicolons > 0 {
                for_semicolons -= 1;
            } else if matches!(symbol, SEMICOLON | CLOSE_BRACE) && open_braces == 0 && at > failed_at && !goes_on {
                break;
            }
        }
        self.recovery.failed_at = None;
        self.recovery.has_skipped = true;
        self.peeked = None;
        self.seek(at);
    }
}

/// The ASCII character that a word processor or an input method has replaced by `character`.
fn ascii_lookalike(character: char) -> Option<char> {
    match character {
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        '\u{201c}' | '\u{201d}' => Some('"'),
        '\u{d7}' | '\u{2217}' => Some('*'),
        '\u{37e}' => Some(';'),
        // The full-width forms are in ASCII's order.
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(character) - 0xff01 + u32::from('!')),
        _ => None,
    }
}

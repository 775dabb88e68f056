//! `#if` and the directives that go with it.

use super::Preprocessor;
use crate::diagnostic::Code;
use crate::source::words::{ELSE, ENDIF, IF, IFDEF};
use crate::source::{Span, Token};

/// An `#if` whose `#endif` is still to come.
pub struct Conditional {
    pub span: Span,
    /// One of its groups has been chosen.
    taken: bool,
    else_at: Option<Span>,
}

impl Preprocessor<'_> {
    /// `#if`, `#ifdef` or `#ifndef`.
    pub(super) fn begin_conditional(&mut self, keyword: Token, operands: &[Token]) {
        let taken = if keyword.is(IF) {
            self.condition(keyword, operands)
        } else if let Some(name) = self.macro_name(keyword, operands) {
            self.warn_of_extra_tokens(keyword, &operands[1..]);
            self.macros.names().has(name.symbol) == keyword.is(IFDEF)
        } else {
            false
        };
        self.input.conditionals().push(Conditional { span: keyword.span, taken, else_at: None });
        if !taken {
            self.input.skip_group();
        }
    }

    /// `#elif`, `#else` or `#endif`.
    pub(super) fn continue_conditional(&mut self, keyword: Token, operands: &[Token]) {
        let name = self.names.text(keyword.symbol);
        let Some(mut conditional) = self.input.conditionals().pop() else {
            self.reports.error(Code::Directive, keyword.span, format!("`#{name}` without `#if`"));
            return;
        };
        if keyword.is(ENDIF) {
            return self.warn_of_extra_tokens(keyword, operands);
        }
        if let Some(span) = conditional.else_at {
            let report = self.reports.error(Code::Directive, keyword.span, format!("`#{name}` after `#else`"));
            report.label(span, "the `#else` is here");
        }
        if keyword.is(ELSE) {
            self.warn_of_extra_tokens(keyword, operands);
            conditional.else_at = Some(keyword.span);
        }
        let chosen = !conditional.taken && (keyword.is(ELSE) || self.condition(keyword, operands));
        conditional.taken |= chosen;
        self.input.conditionals().push(conditional);
        if !chosen {
            self.input.skip_group();
        }
    }
}

//! Tells the directives apart, and carries out the small ones.

use super::Preprocessor;
use crate::diagnostic::{Code, Warning, suggest};
use crate::source::words::*;
use crate::source::{Token, TokenKind, literal};

/// The words that can follow `#`.
pub const DIRECTIVES: [&str; 13] = [
    "define", "undef", "include", "if", "ifdef", "ifndef", "elif", "else", "endif", "line", "error", "warning",
    "pragma",
];

/// The highest number that C allows in `#line`.
const LAST_LINE: u32 = i32::MAX as u32;

impl Preprocessor<'_> {
    /// Carries out `line`, which starts with its `#`.
    pub(super) fn directive(&mut self, line: &[Token]) {
        let &[_, keyword, ref operands @ ..] = line else { return };
        match keyword.symbol {
            DEFINE => self.define(keyword, operands),
            UNDEF => self.undefine(keyword, operands),
            INCLUDE => self.include(keyword, operands),
            IF | IFDEF | IFNDEF => self.begin_conditional(keyword, operands),
            ELIF | ELSE | ENDIF => self.continue_conditional(keyword, operands),
            LINE => self.line(keyword, operands),
            PRAGMA => self.pragma(keyword.span, operands),
            ERROR => {
                let message = self.users_message(keyword, operands);
                self.reports.error(Code::User, keyword.span, message);
            }
            WARNING => {
                let message = self.users_message(keyword, operands);
                self.reports.warning(Warning::User, keyword.span, message);
            }
            // What other preprocessors write for `#line`, with flags after the name.
            _ if keyword.kind == TokenKind::Number => self.line(keyword, &line[1..line.len().min(3)]),
            _ => {
                let name = self.names.text(keyword.symbol);
                let report = self.reports.error(Code::Directive, keyword.span, format!("unknown directive `#{name}`"));
                if let Some(nearest) = suggest(name, DIRECTIVES.into_iter()) {
                    report.help(format!("did you mean `#{nearest}`?"));
                }
            }
        }
        #[cfg(feature = "analysis")]
        self.note_directive(keyword, operands);
    }

    /// The text of an `#error` or a `#warning`.
    fn users_message(&self, keyword: Token, operands: &[Token]) -> String {
        match operands {
            [] => format!("`#{}` was reached", self.names.text(keyword.symbol)),
            [only] if only.kind == TokenKind::String => literal::unquote(self.names.text(only.symbol)),
            _ => self.spell(operands),
        }
    }

    /// `#line NUMBER "NAME"`.
    fn line(&mut self, keyword: Token, operands: &[Token]) {
        let operands = self.expand_list(operands);
        let number = operands.first().and_then(|number| self.names.text(number.symbol).parse::<u32>().ok());
        let Some(number @ 0..=LAST_LINE) = number else {
            let span = operands.first().unwrap_or(&keyword).span;
            self.reports.error(Code::Directive, span, format!("expected a line number from 0 to {LAST_LINE}"));
            return;
        };
        let alias = match operands.get(1) {
            Some(name) if name.kind == TokenKind::String => Some(literal::unquote(self.names.text(name.symbol)).into()),
            Some(other) => {
                self.reports.error(Code::Directive, other.span, "expected a file name in quotes");
                return;
            }
            None => None,
        };
        self.warn_of_extra_tokens(keyword, operands.get(2..).unwrap_or_default());
        if !self.options.ignore_line_directives {
            self.input.renumber(number, alias);
        }
    }

    /// The macro name that `operands` start with.
    pub(super) fn macro_name(&mut self, keyword: Token, operands: &[Token]) -> Option<Token> {
        match operands {
            [name, ..] if name.is_word() => Some(*name),
            _ => {
                let message = format!("expected a macro name after `#{}`", self.names.text(keyword.symbol));
                self.reports.error(Code::Directive, operands.first().unwrap_or(&keyword).span, message);
                None
            }
        }
    }

    /// Warns if the directive has tokens that it does not use.
    pub(super) fn warn_of_extra_tokens(&mut self, keyword: Token, rest: &[Token]) {
        if let [first, ..] = rest {
            let message = format!("`#{}` ignores the rest of this line", self.names.text(keyword.symbol));
            self.reports.warning(Warning::ExtraTokens, first.span.to(rest[rest.len() - 1].span), message);
        }
    }
}

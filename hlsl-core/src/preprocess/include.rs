//! `#include`, and the two ways in which a file is read only once.

use std::sync::Arc;

use super::Preprocessor;
use super::input::group_end;
use crate::diagnostic::Code;
use crate::source::lexer::Lexed;
use crate::source::words::*;
use crate::source::{Span, Symbol, Token, TokenKind};
use crate::{SourceFile, limits};

/// What has been included so far.
#[derive(Default)]
pub struct Includes {
    /// By the file's index in the sources.
    repeats: Vec<Repeat>,
    directives: usize,
    bytes: usize,
    tokens: usize,
}

/// What happens when a file that has been read is included again.
#[derive(Clone, Copy)]
enum Repeat {
    /// It has not been included again yet.
    Unknown,
    Read,
    Skipped,
    /// It is skipped while this macro is defined.
    Guarded(Symbol),
}

/// The operand of `#include` or `__has_include`.
pub struct FileName {
    name: String,
    angled: bool,
    span: Span,
}

impl Preprocessor<'_> {
    pub(super) fn include(&mut self, keyword: Token, operand: &[Token]) {
        let operand = self.expand_list(operand);
        let Some((name, rest)) = self.file_name(&operand) else {
            let span = operand.first().unwrap_or(&keyword).span;
            self.reports.fatal(Code::Directive, span, "expected `\"file\"` or `<file>` after `#include`");
            return;
        };
        self.no_more(keyword, rest);
        match self.find(&name) {
            Ok(source) if self.is_spent(&source) => {}
            Ok(_) if self.input.depth() > limits::INCLUDE_DEPTH => {
                let message = format!("the nesting of `#include` exceeds the limit of {}", limits::INCLUDE_DEPTH);
                let report = self.reports.fatal(Code::Limit, name.span, message);
                report.help("files that include each other need `#pragma once` or an include guard");
            }
            Ok(source) => self.open(&source, name.span),
            Err(why) => {
                let mut lines = why.lines();
                let report = self.reports.fatal(Code::Include, name.span, lines.next().unwrap_or_default());
                for help in lines {
                    report.help(help);
                }
            }
        }
    }

    /// The file name that `tokens` start with, and the tokens after it.
    pub(super) fn file_name<'t>(&self, tokens: &'t [Token]) -> Option<(FileName, &'t [Token])> {
        let first = tokens.first()?;
        let length = match first.kind {
            TokenKind::String | TokenKind::Header => 1,
            _ if first.is(LESS) => 1 + tokens.iter().position(|token| token.is(GREATER))?,
            _ => return None,
        };
        let text = self.spell(&tokens[..length]);
        let name = text[1..text.len() - 1].to_owned();
        let span = first.span.to(tokens[length - 1].span);
        (!name.is_empty()).then(|| (FileName { name, angled: text.starts_with('<'), span }, &tokens[length..]))
    }

    pub(super) fn find(&mut self, name: &FileName) -> Result<Arc<SourceFile>, String> {
        self.includes.directives += 1;
        if self.includes.directives > limits::INCLUDES {
            self.past_limit(name.span, "the number of `#include` directives", limits::INCLUDES);
        }
        self.files.include(&name.name, name.angled, self.input.open_files())
    }

    pub(super) fn open(&mut self, source: &Arc<SourceFile>, included_at: Span) {
        self.includes.bytes += source.text().len();
        if self.includes.bytes > limits::SOURCE_BYTES {
            return self.past_limit(included_at, "the number of bytes of source", limits::SOURCE_BYTES);
        }
        self.includes.tokens += source.lexed().tokens.len();
        if self.includes.tokens > limits::SOURCE_TOKENS {
            return self.past_limit(included_at, "the number of tokens of source", limits::SOURCE_TOKENS);
        }
        self.output.list.reserve(source.lexed().tokens.len());
        self.input.push(source, included_at);
        if self.input.file() == self.includes.repeats.len() {
            self.includes.repeats.push(Repeat::Unknown);
        }
    }

    /// Closes the current file, and gives the place of its end.
    pub(super) fn close(&mut self) -> Span {
        if let Some(span) = self.input.open_comment() {
            self.reports.fatal(Code::Token, span, "this comment is never closed");
        }
        if let Some(conditional) = self.input.conditionals().pop() {
            self.reports.fatal(Code::Directive, conditional.span, "this conditional has no `#endif`");
        }
        self.input.pop()
    }

    pub(super) fn pragma_once(&mut self) {
        self.includes.repeats[self.input.file()] = Repeat::Skipped;
    }

    /// Whether including `source` would add nothing.
    fn is_spent(&mut self, source: &SourceFile) -> bool {
        let Some(index) = self.input.sources.file_index(source) else { return false };
        let repeat = &mut self.includes.repeats[index];
        if let Repeat::Unknown = repeat {
            let lexed = source.lexed();
            *repeat = guard(lexed).map_or(Repeat::Read, |name| Repeat::Guarded(self.names.import(&lexed.names, name)));
        }
        match *repeat {
            Repeat::Guarded(name) => self.macros.names().has(name),
            repeat => matches!(repeat, Repeat::Skipped),
        }
    }
}

/// The `X` of a file that is wholly inside `#ifndef X` or `#if !defined(X)`.
fn guard(lexed: &Lexed) -> Option<Symbol> {
    let (&(0, first_end), &(last, end)) = (lexed.directives.first()?, lexed.directives.last()?) else { return None };
    let symbols: Vec<_> = lexed.tokens[1..first_end].iter().map(|token| token.symbol).collect();
    let ([IFNDEF, name] | [IF, BANG, DEFINED, name] | [IF, BANG, DEFINED, OPEN_PAREN, name, CLOSE_PAREN]) = symbols[..]
    else {
        return None;
    };
    let ends_file = end == lexed.tokens.len() && last + 1 < end && lexed.tokens[last + 1].is(ENDIF);
    (ends_file && group_end(lexed, 1) == lexed.directives.len() - 1).then_some(name)
}

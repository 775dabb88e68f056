//! `#include`, and the two ways in which a file is read only once.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Preprocessor;
use super::input::group_end;
use crate::collect::CollectVec;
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
    /// The files with `#pragma once` that have an identity, by that.
    read_once: FxHashMap<u64, Arc<SourceFile>>,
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
    /// `#include`.
    pub(super) fn include(&mut self, keyword: Token, operand: &[Token]) {
        let operand = self.expand_list(operand);
        let Some((name, rest)) = self.file_name(&operand) else {
            let span = operand.first().unwrap_or(&keyword).span;
            self.reports.fatal(Code::Directive, span, "expected `\"file\"` or `<file>` after `#include`");
            return;
        };
        self.warn_of_extra_tokens(keyword, rest);
        match self.find_file(&name) {
            Ok(source) if self.would_add_nothing(&source) => {}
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
        if name.is_empty() {
            return None;
        }
        let span = first.span.to(tokens[length - 1].span);
        Some((FileName { name, angled: text.starts_with('<'), span }, &tokens[length..]))
    }

    /// Asks the caller's [`Files`](crate::Files) for `name`.
    pub(super) fn find_file(&mut self, name: &FileName) -> Result<Arc<SourceFile>, String> {
        self.includes.directives += 1;
        if self.includes.directives > limits::INCLUDES {
            self.past_limit(name.span, "the number of `#include` directives", limits::INCLUDES);
        }
        let found = self.files.include(&name.name, name.angled, self.input.open_files());
        #[cfg(feature = "analysis")]
        self.note_include(name.span, &found);
        found
    }

    /// Makes `source` the current file, unless that passes a limit.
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

    /// Keeps the current file from being read again.
    pub(super) fn pragma_once(&mut self) {
        self.includes.repeats[self.input.file()] = Repeat::Skipped;
        if let Some(file) = self.input.open_files().last()
            && let Some(identity) = file.identity()
        {
            self.includes.read_once.insert(identity, Arc::clone(file));
        }
    }

    /// Whether `source` has been read, and has `#pragma once` or an include guard that is defined.
    fn would_add_nothing(&mut self, source: &SourceFile) -> bool {
        // Some file systems give many files one identity.
        if let Some(earlier) = source.identity().and_then(|identity| self.includes.read_once.get(&identity))
            && (std::ptr::eq(&**earlier, source) || earlier.text() == source.text())
        {
            return true;
        }
        let Some(index) = self.input.sources.file_index(source) else { return false };
        let repeat = &mut self.includes.repeats[index];
        if let Repeat::Unknown = repeat {
            let lexed = source.lexed();
            *repeat = match guard(lexed) {
                Some(name) => Repeat::Guarded(self.names.import(&lexed.names, name)),
                None => Repeat::Read,
            };
        }
        match *repeat {
            Repeat::Guarded(name) => self.macros.names().has(name),
            Repeat::Skipped => true,
            Repeat::Unknown | Repeat::Read => false,
        }
    }
}

/// The `X` of a file that is wholly inside `#ifndef X` or `#if !defined(X)`.
fn guard(lexed: &Lexed) -> Option<Symbol> {
    let first = lexed.directives.first()?;
    let last = lexed.directives.last()?;
    if first.hash != 0 || last.end != lexed.tokens.len() {
        return None;
    }
    let symbols = lexed.tokens[1..first.end].iter().map(|token| token.symbol).collect_vec();
    let ([IFNDEF, name] | [IF, BANG, DEFINED, name] | [IF, BANG, DEFINED, OPEN_PAREN, name, CLOSE_PAREN]) = symbols[..]
    else {
        return None;
    };
    let ends_with_endif = lexed.tokens.get(last.hash + 1).is_some_and(|keyword| keyword.is(ENDIF));
    let is_one_group = group_end(lexed, 1) == lexed.directives.len() - 1;
    (ends_with_endif && is_one_group).then_some(name)
}

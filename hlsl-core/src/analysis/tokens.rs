//! Questions that a file's own tokens answer, whether or not the compiler reads that part of it.

use std::ops::Range;

use crate::SourceFile;
use crate::source::lexer::Lexed;
use crate::source::words::*;
use crate::source::{Symbol, Token};

/// How many tokens a search from one position looks at.
const LONGEST_SEARCH: usize = 4096;

/// The tokens of one file, before preprocessing. Functions take and give indices of them.
#[derive(Clone, Copy)]
pub struct FileTokens<'a> {
    lexed: &'a Lexed,
}

/// A `(` that is not closed yet.
pub struct OpenCall {
    /// The token before it, or before its template arguments.
    pub callee: usize,
    /// How many commas have followed it.
    pub commas: usize,
}

impl<'a> FileTokens<'a> {
    /// Those of `file`.
    pub fn of(file: &'a SourceFile) -> Self {
        Self { lexed: file.lexed() }
    }

    /// In the order of the file.
    pub fn all(self) -> &'a [Token] {
        &self.lexed.tokens
    }

    /// How one is spelled.
    pub fn text(self, at: usize) -> &'a str {
        self.lexed.names.text(self.all()[at].symbol)
    }

    /// The spelling of the token that is `count` before one, which is empty before the start.
    pub fn before(self, at: usize, count: usize) -> Symbol {
        at.checked_sub(count).map_or(NOTHING, |at| self.all()[at].symbol)
    }

    /// Whether one is a member's name.
    pub fn follows_dot(self, at: usize) -> bool {
        self.before(at, 1) == DOT
    }

    /// Whether any token is spelled `name`.
    pub fn has(self, name: &str) -> bool {
        self.lexed.names.find(name).is_some()
    }

    /// The tokens that are spelled `name`.
    pub fn named(self, name: &str) -> Vec<usize> {
        let Some(symbol) = self.lexed.names.find(name) else { return Vec::new() };
        (0..self.all().len()).filter(|&at| self.all()[at].symbol == symbol).collect()
    }

    /// The first token that starts at byte `offset` or later.
    pub fn from(self, offset: usize) -> usize {
        self.all().partition_point(|token| (token.span.start as usize) < offset)
    }

    /// Each directive's tokens, from its `#` on.
    pub fn directives(self) -> impl Iterator<Item = Range<usize>> {
        self.lexed.directives.iter().map(|directive| directive.hash..directive.end)
    }

    /// The first token of the operand of each `#include`.
    pub fn include_operands(self) -> impl Iterator<Item = usize> {
        self.directives()
            .filter(move |directive| self.keyword_of(directive) == INCLUDE)
            .filter_map(|mut line| line.nth(2))
    }

    /// The tokens of the directive that one is in.
    pub fn directive_of(self, at: usize) -> Option<Range<usize>> {
        let directives = &self.lexed.directives;
        let directive = directives.get(directives.partition_point(|directive| directive.end <= at))?;
        (directive.hash <= at).then_some(directive.hash..directive.end)
    }

    /// The word after a directive's `#`.
    pub fn keyword_of(self, directive: &Range<usize>) -> Symbol {
        self.all()[directive.clone()].get(1).map_or(NOTHING, |keyword| keyword.symbol)
    }

    /// The macro in whose body one stands, other than after a dot.
    pub fn macro_that_names(self, at: usize) -> Option<&'a str> {
        let directive = self.directive_of(at).filter(|directive| self.keyword_of(directive) == DEFINE)?;
        (at > directive.start + 2 && !self.follows_dot(at)).then(|| self.text(directive.start + 2))
    }

    /// Whether one is a name, and stands where that of a macro or a declaration can.
    pub fn may_be_symbol(self, at: usize) -> bool {
        let is_directives_word = self.directive_of(at).is_some_and(|directive| {
            at == directive.start + 1 || matches!(self.keyword_of(&directive), ERROR | WARNING | PRAGMA)
        });
        self.all()[at].is_name() && !is_directives_word
    }

    /// Whether one stands where a semantic does: it follows a colon, and no `?` or `case` leads to that.
    pub fn may_be_semantic(self, at: usize) -> bool {
        let earlier = self.all()[..at].iter().rev().take(LONGEST_SEARCH).map(|token| token.symbol);
        let mut statement = earlier.take_while(|symbol| !matches!(*symbol, SEMICOLON | OPEN_BRACE | CLOSE_BRACE));
        self.before(at, 1) == COLON && !statement.any(|symbol| matches!(symbol, QUESTION | CASE | STRUCT | CLASS))
    }

    /// Whether one is the `t0` or the `space1` of a `register`, or the `c0` of a `packoffset`.
    pub fn is_register(self, at: usize) -> bool {
        self.open_call(at).is_some_and(|call| matches!(self.all()[call.callee].symbol, REGISTER | PACKOFFSET))
    }

    /// The innermost `(` that is open before the token `at`, in the same statement.
    pub fn open_call(self, at: usize) -> Option<OpenCall> {
        let mut depth = 0_usize;
        let mut commas = 0;
        for earlier in (at.saturating_sub(LONGEST_SEARCH)..at).rev() {
            match self.all()[earlier].symbol {
                SEMICOLON | OPEN_BRACE | CLOSE_BRACE => return None,
                CLOSE_PAREN | CLOSE_BRACKET => depth += 1,
                OPEN_PAREN if depth == 0 => return Some(OpenCall { callee: self.callee(earlier)?, commas }),
                OPEN_BRACKET if depth == 0 => commas = 0,
                OPEN_PAREN | OPEN_BRACKET => depth -= 1,
                COMMA if depth == 0 => commas += 1,
                _ => {}
            }
        }
        None
    }

    fn callee(self, open: usize) -> Option<usize> {
        let last = open.checked_sub(1)?;
        let mut angles = 0_isize;
        for at in (last.saturating_sub(LONGEST_SEARCH)..=last).rev() {
            match self.all()[at].symbol {
                GREATER => angles += 1,
                SHIFT_RIGHT => angles += 2,
                LESS if angles > 0 => angles -= 1,
                _ if angles == 0 => return Some(at),
                SEMICOLON | OPEN_BRACE | CLOSE_BRACE | OPEN_PAREN => break,
                _ => {}
            }
        }
        Some(last)
    }

    /// The byte after the declarator that starts at byte `offset`, with its `;`. That of a buffer ends before its `{`.
    /// Where a macro's call declares it, that ends with the call. One in a macro's definition has none.
    pub fn end_of_declarator(self, offset: usize) -> Option<usize> {
        let first = self.from(offset);
        if self.directive_of(first).is_some() {
            return None;
        }
        let is_argument = self.open_call(first).is_some();
        let mut depth = 0;
        let mut end = None;
        for token in self.all()[first..].iter().take(LONGEST_SEARCH) {
            match token.symbol {
                OPEN_PAREN | OPEN_BRACKET => depth += 1,
                CLOSE_PAREN | CLOSE_BRACKET if depth == 0 => return Some(token.span.end as usize),
                CLOSE_PAREN | CLOSE_BRACKET => depth -= 1,
                COMMA if depth == 0 && !is_argument => break,
                SEMICOLON => return Some(token.span.end as usize),
                OPEN_BRACE | HASH => break,
                _ => {}
            }
            end = Some(token.span.end as usize);
        }
        end
    }

    /// The bytes of each conditional, from its `#if` to its `#endif`.
    pub fn conditionals(self) -> Vec<Range<usize>> {
        let mut open = Vec::new();
        let mut closed = Vec::new();
        for directive in self.directives() {
            let hash = self.all()[directive.start].span.start as usize;
            match self.keyword_of(&directive) {
                IF | IFDEF | IFNDEF => open.push(hash),
                ENDIF => closed.extend(open.pop().map(|start| start..hash)),
                _ => {}
            }
        }
        closed
    }
}

//! Tokens, as the lexer makes them and the preprocessor hands them to the parser.

use super::{Span, Symbol};

/// What sort of token it is. Its symbol tells apart those of one sort.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Name,
    Keyword,
    Punctuator,
    /// A C preprocessing number, which may still be malformed.
    Number,
    String,
    Character,
    /// The `<name>` of an `#include`.
    Header,
    /// A character that starts no token, or a quote without its end. An error only if it reaches the parser.
    Stray,
    /// The end of the input, or of a list of tokens that is being expanded on its own.
    End,
    /// Only in the preprocessor: a macro's parameter, with its position as the symbol.
    Parameter,
    /// Only in the preprocessor: the end of a macro's replacement, with the macro's index as the symbol.
    EndOfMacro,
}

/// A token, in a file or after preprocessing.
#[derive(Clone, Copy, Debug)]
pub struct Token {
    /// The spelling, quotes and suffixes included.
    pub symbol: Symbol,
    pub span: Span,
    pub kind: TokenKind,
    /// White space or a comment comes before it.
    pub spaced: bool,
    /// It named a macro inside that macro's own replacement, so it is never expanded.
    pub frozen: bool,
}

impl Token {
    /// A token with no space before it.
    #[inline(always)]
    pub const fn new(kind: TokenKind, symbol: Symbol, span: Span) -> Self {
        Self { symbol, span, kind, spaced: false, frozen: false }
    }

    /// Whether it is spelled `word`.
    #[inline(always)]
    pub const fn is(&self, word: Symbol) -> bool {
        self.symbol.0 == word.0 && !matches!(self.kind, TokenKind::Parameter | TokenKind::EndOfMacro)
    }

    /// Whether it is a name, and not a keyword.
    #[inline(always)]
    pub const fn is_name(&self) -> bool {
        matches!(self.kind, TokenKind::Name)
    }

    /// Whether it is a name or a keyword, which the preprocessor does not tell apart.
    #[inline(always)]
    pub const fn is_word(&self) -> bool {
        matches!(self.kind, TokenKind::Name | TokenKind::Keyword)
    }

    /// Whether it stands for the end of the input.
    #[inline(always)]
    pub const fn is_end(&self) -> bool {
        matches!(self.kind, TokenKind::End)
    }
}

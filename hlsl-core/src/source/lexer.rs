//! Cuts a file into tokens. The result depends on no option, so it is kept with the file.
//!
//! This is the hottest code at opt-level 0, hence bytes, indices and `while` loops.

use super::punctuator::{Punctuator, punctuator};
use super::splice::{Joined, join_lines};
use super::words::{self, *};
use super::{Hash, Interner, Span, Symbol, Token, TokenKind, line};
use crate::limits;

/// A file's tokens. Their spans are offsets into the file, and their symbols are those of `names`.
#[derive(Debug)]
pub struct Lexed {
    pub tokens: Vec<Token>,
    pub names: Interner,
    pub directives: Vec<Directive>,
    /// Where a `/*` is never closed.
    pub open_comment: Option<u32>,
}

/// A line that starts with `#`, as indices of tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Directive {
    pub hash: usize,
    /// The first token after the line.
    pub end: usize,
}

/// A token that has been found in a text.
pub struct Lexeme {
    pub kind: TokenKind,
    pub symbol: Symbol,
    /// The byte after it.
    pub end: usize,
}

/// Old Windows editors end a file with it.
const CONTROL_Z: u8 = 0x1a;

/// What a byte can start.
#[derive(Clone, Copy)]
enum Start {
    Name,
    /// A punctuator that no longer one starts with, by its symbol.
    Single(u8),
    Space,
    LineBreak,
    /// A comment, an unusual space or a token.
    Doubtful,
    Other,
}

const STARTS: &[Start; 256] = &{
    let mut starts = [Start::Doubtful; 256];
    let mut byte = 0;
    while byte < 0x80 {
        starts[byte as usize] = match byte {
            b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'$' => Start::Name,
            b'(' | b')' | b'[' | b']' | b'{' | b'}' | b',' | b';' => match punctuator(byte, 0, 0) {
                Some(found) => Start::Single(found.symbol.0 as u8),
                None => Start::Other,
            },
            b' ' | b'\t' | 0x0b | 0x0c | 0 => Start::Space,
            b'\n' | b'\r' => Start::LineBreak,
            b'/' | CONTROL_Z => Start::Doubtful,
            _ => Start::Other,
        };
        byte += 1;
    }
    starts
};

/// The ASCII characters that go on with a name.
const IN_NAME: &[bool; 256] = &{
    let mut in_name = [false; 256];
    let mut byte = 0;
    while byte < 0x80 {
        in_name[byte] = matches!(STARTS[byte], Start::Name) || (byte as u8).is_ascii_digit();
        byte += 1;
    }
    in_name
};

/// The tokens of a file's text.
pub fn lex(text: &str) -> Lexed {
    let Joined { text: joined, splices } = join_lines(text);
    let mut lexed = Lexed {
        tokens: Vec::with_capacity((text.len() / 4).min(limits::SOURCE_TOKENS)),
        names: Interner::with_capacity(text.len().min(1 << 16) / 64 + 32),
        directives: Vec::new(),
        open_comment: None,
    };
    lexed.scan(&joined);
    if !splices.is_empty() {
        lexed.restore_offsets(&splices);
    }
    lexed
}

impl Lexed {
    fn scan(&mut self, text: &str) {
        let bytes = text.as_bytes();
        let mut at = if text.starts_with('\u{feff}') { 3 } else { 0 };
        let mut spaced = false;
        let mut starts_line = true;
        // The `#` of the directive that this line is.
        let mut directive = None;
        // The preprocessor refuses a file that is cut short here.
        let mut tokens_left = limits::SOURCE_TOKENS + 1;
        while at < bytes.len() && tokens_left > 0 {
            let start = at;
            let first = bytes[at];
            let Lexeme { kind, symbol, end } = match STARTS[first as usize] {
                Start::Name => name(text, at, &mut self.names),
                Start::Single(symbol) => {
                    Lexeme { kind: TokenKind::Punctuator, symbol: Symbol(symbol as u32), end: at + 1 }
                }
                Start::Space => {
                    at += 1;
                    while at < bytes.len() && bytes[at] == b' ' {
                        at += 1;
                    }
                    spaced = true;
                    continue;
                }
                Start::LineBreak => {
                    at += 1;
                    spaced = true;
                    starts_line = true;
                    if let Some(hash) = directive {
                        self.directives.push(Directive { hash, end: self.tokens.len() });
                        directive = None;
                    }
                    continue;
                }
                Start::Doubtful => {
                    at = self.skip_blank(text, at);
                    if at > start {
                        spaced = true;
                        continue;
                    }
                    token(text, at, &mut self.names)
                }
                Start::Other => match directive {
                    Some(hash) if matches!(first, b'<' | b'"') && self.is_include(hash) => {
                        header_name(text, at, &mut self.names)
                    }
                    _ => token(text, at, &mut self.names),
                },
            };
            if starts_line && symbol.0 == HASH.0 {
                directive = Some(self.tokens.len());
            }
            let span = Span { start: start as u32, end: end as u32, origin: 0 };
            self.tokens.push(Token { symbol, span, kind, spaced, frozen: false });
            at = end;
            spaced = false;
            starts_line = false;
            tokens_left -= 1;
        }
        if let Some(hash) = directive {
            self.directives.push(Directive { hash, end: self.tokens.len() });
        }
    }

    /// Whether the tokens from `hash` on are just `#include`.
    fn is_include(&self, hash: usize) -> bool {
        self.tokens.len() == hash + 2 && self.tokens[hash + 1].is(INCLUDE)
    }

    /// The end of the comment or the unusual space at `at`, which is `at` if there is none.
    fn skip_blank(&mut self, text: &str, at: usize) -> usize {
        let bytes = text.as_bytes();
        match (bytes[at], byte(bytes, at + 1)) {
            (b'/', b'/') => line::end(bytes, at),
            (b'/', b'*') => self.skip_comment(bytes, at),
            (CONTROL_Z, _) if at + 1 == bytes.len() => at + 1,
            (0x80.., _) if text[at..].starts_with(is_wide_space) => character_end(bytes, at),
            _ => at,
        }
    }

    fn skip_comment(&mut self, bytes: &[u8], start: usize) -> usize {
        let mut at = start + 3;
        while at < bytes.len() {
            if bytes[at] == b'/' && bytes[at - 1] == b'*' {
                return at + 1;
            }
            at += 1;
        }
        self.open_comment = Some(start as u32);
        bytes.len()
    }
}

/// The token at `start`, which is not white space.
pub fn token(text: &str, start: usize, names: &mut Interner) -> Lexeme {
    let bytes = text.as_bytes();
    let (kind, end) = match bytes[start] {
        b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'$' => return name(text, start, names),
        b'0'..=b'9' => (TokenKind::Number, number_end(bytes, start)),
        b'.' if byte(bytes, start + 1).is_ascii_digit() => (TokenKind::Number, number_end(bytes, start)),
        b'"' => quoted(bytes, start, TokenKind::String),
        b'\'' => quoted(bytes, start, TokenKind::Character),
        0x80.. if text[start..].starts_with(char::is_alphabetic) => return name(text, start, names),
        first => match punctuator(first, byte(bytes, start + 1), byte(bytes, start + 2)) {
            Some(Punctuator { symbol, length }) => {
                return Lexeme { kind: TokenKind::Punctuator, symbol, end: start + length };
            }
            None => (TokenKind::Stray, character_end(bytes, start)),
        },
    };
    Lexeme { kind, symbol: names.intern(&text[start..end]), end }
}

#[inline(always)]
fn name(text: &str, start: usize, names: &mut Interner) -> Lexeme {
    let bytes = text.as_bytes();
    let mut rest = &bytes[start..];
    let mut hash = Hash::EMPTY;
    while let [byte, later @ ..] = rest
        && IN_NAME[*byte as usize]
    {
        hash = hash.add(*byte);
        rest = later;
    }
    let mut end = bytes.len() - rest.len();
    if let [0x80..=0xff, ..] = rest {
        end = wide_name_end(text, end);
        hash = Hash::of(&bytes[start..end]);
    }
    let symbol = names.intern_hashed(text, start, end, hash);
    let kind = if words::is_keyword(symbol) { TokenKind::Keyword } else { TokenKind::Name };
    Lexeme { kind, symbol, end }
}

/// A file name has no escapes and no comments.
fn header_name(text: &str, start: usize, names: &mut Interner) -> Lexeme {
    let bytes = text.as_bytes();
    let (kind, close) = if bytes[start] == b'<' { (TokenKind::Header, '>') } else { (TokenKind::String, '"') };
    let Some(length) = text[start + 1..line::end(bytes, start)].find(close) else { return token(text, start, names) };
    let end = start + length + 2;
    Lexeme { kind, symbol: names.intern(&text[start..end]), end }
}

/// The byte at `at`, or 0 past the end.
#[inline(always)]
pub(super) fn byte(bytes: &[u8], at: usize) -> u8 {
    if at < bytes.len() { bytes[at] } else { 0 }
}

fn is_wide_space(character: char) -> bool {
    character.is_whitespace() || character == '\u{feff}'
}

/// The first byte of a UTF-8 character gives its length.
fn character_end(bytes: &[u8], start: usize) -> usize {
    start + (bytes[start].leading_ones() as usize).max(1)
}

#[cold]
fn wide_name_end(text: &str, at: usize) -> usize {
    let rest = text[at..].trim_start_matches(|next: char| next.is_alphanumeric() || matches!(next, '_' | '$'));
    text.len() - rest.len()
}

/// Unlike in C, a swizzle may follow a number (`1.xxx`, `1.0f.rr`), and `1.#INF` is one.
fn number_end(bytes: &[u8], start: usize) -> usize {
    let is_hexadecimal = bytes[start] == b'0' && matches!(byte(bytes, start + 1), b'x' | b'X');
    let exponent = if is_hexadecimal { b'p' } else { b'e' };
    let mut at = start + 1;
    loop {
        match byte(bytes, at) {
            b'.' if matches!(byte(bytes, at + 1), b'x' | b'r') => return at,
            b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | b'_' | b'.' => at += 1,
            b'+' | b'-' if bytes[at - 1].to_ascii_lowercase() == exponent => at += 1,
            b'#' if bytes[at - 1] == b'.' && bytes[at..].starts_with(b"#IN") => at += 1,
            _ => return at,
        }
    }
}

/// A quote that its line does not close takes the rest of the line, as in clang.
fn quoted(bytes: &[u8], start: usize, kind: TokenKind) -> (TokenKind, usize) {
    let mut at = start + 1;
    while at < bytes.len() && !matches!(bytes[at], b'\n' | b'\r') {
        if bytes[at] == bytes[start] {
            return (kind, at + 1);
        }
        at += if bytes[at] == b'\\' && matches!(byte(bytes, at + 1), b'\\' | b'"' | b'\'') { 2 } else { 1 };
    }
    (TokenKind::Stray, at)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spellings(text: &str) -> String {
        let lexed = lex(text);
        lexed.tokens.iter().map(|token| lexed.names.text(token.symbol)).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn every_punctuator_is_one_token() {
        let all = words::SPELLINGS[OPEN_PAREN.index()..=CARET_EQUAL.index()].join(" ");
        assert_eq!(spellings(&all), all);
    }

    #[test]
    fn a_swizzle_is_not_part_of_a_number() {
        assert_eq!(
            spellings("1.xxx 1.0f.rr 1..xx 1.e-3f 0xe+1 1.#INF"),
            "1 . xxx 1.0f . rr 1. . xx 1.e-3f 0xe + 1 1.#INF"
        );
    }

    #[test]
    fn a_continuation_joins_tokens_and_comments_and_keeps_offsets() {
        let text = "ab\\\r\ncd // x \\ \n y\nz";
        assert_eq!(spellings(text), "abcd z");
        let spans: Vec<_> = lex(text).tokens.iter().map(|token| (token.span.start, token.span.end)).collect();
        assert_eq!(spans, [(0, 7), (19, 20)]);
    }

    #[test]
    fn a_comment_over_lines_does_not_end_a_directive() {
        assert_eq!(lex("a\n #define X /*\n*/ 1\nb # c").directives, [Directive { hash: 1, end: 5 }]);
    }

    #[test]
    fn a_file_name_has_no_escapes_or_comments() {
        assert_eq!(spellings("#include <a//b's>\n#include \"c\\\" d"), "# include <a//b's> # include \"c\\\" d");
    }
}

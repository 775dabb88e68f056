//! Joins the lines that end in a backslash, before the text is cut into tokens.

use std::borrow::Cow;

use super::lexer::{Lexed, byte};

/// A text without its backslash-newline pairs.
pub struct Joined<'a> {
    pub text: Cow<'a, str>,
    pub splices: Vec<Splice>,
}

/// A place where two lines have been joined.
pub struct Splice {
    /// Its offset in the joined text.
    offset: u32,
    /// The bytes that it and all splices before it have removed.
    removed: u32,
}

/// Joins each line of `text` that ends in a backslash to the next. Spaces may follow the backslash.
pub fn join_lines(text: &str) -> Joined<'_> {
    let bytes = text.as_bytes();
    let mut joined = String::new();
    let mut splices = Vec::new();
    let mut copied = 0;
    for (backslash, _) in text.match_indices('\\') {
        let mut end = backslash + 1;
        while matches!(byte(bytes, end), b' ' | b'\t') {
            end += 1;
        }
        end += match (byte(bytes, end), byte(bytes, end + 1)) {
            (b'\r', b'\n') => 2,
            (b'\r' | b'\n', _) => 1,
            _ => continue,
        };
        joined.push_str(&text[copied..backslash]);
        copied = end;
        splices.push(Splice { offset: joined.len() as u32, removed: (end - joined.len()) as u32 });
    }
    if splices.is_empty() {
        return Joined { text: Cow::Borrowed(text), splices };
    }
    joined.push_str(&text[copied..]);
    Joined { text: Cow::Owned(joined), splices }
}

impl Lexed {
    /// Turns offsets into the joined text into offsets into the file.
    pub(super) fn restore_offsets(&mut self, splices: &[Splice]) {
        let mut next = 0;
        let mut removed = 0;
        let mut restore = |offset: u32| {
            while next < splices.len() && splices[next].offset <= offset {
                removed = splices[next].removed;
                next += 1;
            }
            offset + removed
        };
        for token in &mut self.tokens {
            token.span.start = restore(token.span.start);
            token.span.end = restore(token.span.end - 1) + 1;
        }
        self.open_comment = self.open_comment.map(restore);
    }
}

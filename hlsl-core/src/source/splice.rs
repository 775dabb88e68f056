//! Joins the lines that end in a backslash, before the text is cut into tokens.

use std::borrow::Cow;

use super::lexer::{Lexed, byte};

/// `text` without its backslash-newline pairs. For each, its offset in the result and the bytes removed so far.
pub fn join_lines(text: &str) -> (Cow<'_, str>, Vec<(u32, u32)>) {
    let bytes = text.as_bytes();
    let (mut joined, mut splices, mut copied) = (String::new(), Vec::new(), 0);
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
        splices.push((joined.len() as u32, (end - joined.len()) as u32));
    }
    if splices.is_empty() {
        return (Cow::Borrowed(text), splices);
    }
    joined.push_str(&text[copied..]);
    (Cow::Owned(joined), splices)
}

impl Lexed {
    /// Turns offsets into the joined text into offsets into the file.
    pub(super) fn restore_offsets(&mut self, splices: &[(u32, u32)]) {
        let (mut next, mut removed) = (0, 0);
        let mut restore = |offset: u32| {
            while next < splices.len() && splices[next].0 <= offset {
                removed = splices[next].1;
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

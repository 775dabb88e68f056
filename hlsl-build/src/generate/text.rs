//! The pieces that templates are filled with: lines of code, and doc comments.

use std::fmt;

/// Lines of Rust for a template's placeholder.
///
/// A placeholder that is indented states its margin, as in `{fields:4}`, and every line gets that margin.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Lines(String);

impl Lines {
    /// Adds one line or several.
    pub(super) fn push(&mut self, code: impl AsRef<str>) {
        let code = code.as_ref().trim_end();
        if !self.0.is_empty() && !code.is_empty() {
            self.0.push('\n');
        }
        self.0.push_str(code);
    }

    /// Whether there are no lines.
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The lines of `code`.
    pub(super) fn of(code: impl AsRef<str>) -> Self {
        Self(code.as_ref().trim_end().to_owned())
    }
}

impl AsRef<str> for Lines {
    fn as_ref(&self) -> &str {
        &self.0
    }
}

impl FromIterator<String> for Lines {
    fn from_iter<I: IntoIterator<Item = String>>(parts: I) -> Self {
        let mut lines = Self::default();
        for part in parts {
            lines.push(part);
        }
        lines
    }
}

impl fmt::Display for Lines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match f.width() {
            Some(margin) => f.write_str(&self.0.replace('\n', &format!("\n{:margin$}", ""))),
            None => f.write_str(&self.0),
        }
    }
}

/// `comment` as a doc comment, or `fallback`, which is our own Markdown, if it is blank.
///
/// Nothing in an HLSL comment becomes Markdown, so none can start a doctest, a link or an HTML tag.
pub(super) fn doc(comment: &str, fallback: &str) -> Lines {
    let comment = comment.trim();
    if comment.is_empty() {
        return Lines(format!("/// {fallback}"));
    }
    comment.split('\n').map(doc_line).collect()
}

fn doc_line(text: &str) -> String {
    let mut line = "///".to_owned();
    // Four spaces in a row can start a code block.
    for word in text.split(is_blank).filter(|word| !word.is_empty()) {
        line.push(' ');
        for letter in word.chars() {
            if matches!(letter, '\\' | '`' | '~' | '[' | ']' | '<' | '>' | '*' | '#' | '&') {
                line.push('\\');
            }
            line.push(letter);
        }
    }
    line
}

/// `text` as one line of inline code in a doc comment.
pub(super) fn inline_code(text: &str) -> String {
    format!("`{}`", text.replace(|letter| letter == '`' || is_blank(letter), " "))
}

/// Spaces, control characters, and the changes of writing direction that rustc refuses in comments.
fn is_blank(letter: char) -> bool {
    matches!(letter, '\0'..=' ' | '\x7f'..='\u{a0}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_stays_text() {
        let comment = "*/ a\r\u{202e}b\n\n      ```rust\n- \t   x[i] <T>";
        assert_eq!(doc(comment, "").as_ref(), "/// \\*/ a b\n///\n/// \\`\\`\\`rust\n/// - x\\[i\\] \\<T\\>");
    }

    #[test]
    fn every_line_gets_the_margin_of_its_placeholder() {
        let fields: Lines = ["a: u8,\n", "", "b: u8,"].map(str::to_owned).into_iter().collect();
        assert_eq!(format!("{{\n    {fields:4}\n}}"), "{\n    a: u8,\n    b: u8,\n}");
    }
}

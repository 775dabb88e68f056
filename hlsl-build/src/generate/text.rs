//! Comments and indentation in generated code.

/// `comment` as doc comment lines, or `fallback`, which is our own Markdown, if it is blank.
///
/// Nothing in an HLSL comment becomes Markdown, so none can start a doctest, a link or an HTML tag.
pub(super) fn doc(comment: &str, fallback: &str) -> String {
    let comment = comment.trim();
    if comment.is_empty() {
        return format!("/// {fallback}\n");
    }
    let mut lines = String::new();
    for line in comment.split('\n') {
        lines += "///";
        // Four spaces in a row can start a code block.
        for word in line.split(is_blank).filter(|word| !word.is_empty()) {
            lines.push(' ');
            for letter in word.chars() {
                if matches!(letter, '\\' | '`' | '~' | '[' | ']' | '<' | '>' | '*' | '#' | '&') {
                    lines.push('\\');
                }
                lines.push(letter);
            }
        }
        lines.push('\n');
    }
    lines
}

/// `text` as one line of inline code in a doc comment.
pub(super) fn code(text: &str) -> String {
    format!("`{}`", text.replace(|letter| letter == '`' || is_blank(letter), " "))
}

/// Spaces, control characters, and the changes of writing direction that rustc refuses in comments.
fn is_blank(letter: char) -> bool {
    matches!(letter, '\0'..=' ' | '\x7f'..='\u{a0}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `code`, whose lines have no indentation, indented by its brackets from `depth` on.
pub(super) fn indent(code: &str, mut depth: usize) -> String {
    let mut indented = String::with_capacity(2 * code.len());
    for line in code.split_terminator('\n') {
        let bytes = line.as_bytes();
        if let [b'}' | b']', ..] = bytes {
            depth = depth.saturating_sub(1);
        }
        for _ in 0..if bytes.is_empty() { 0 } else { depth } {
            indented.push_str("    ");
        }
        indented.push_str(line);
        indented.push('\n');
        if matches!(bytes, [.., b'{' | b'[']) && !matches!(bytes, [b'/', ..]) {
            depth += 1;
        }
    }
    indented
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_stays_text() {
        let comment = "*/ a\r\u{202e}b\n\n      ```rust\n- \t   x[i] <T>";
        assert_eq!(doc(comment, ""), "/// \\*/ a b\n///\n/// \\`\\`\\`rust\n/// - x\\[i\\] \\<T\\>\n");
    }

    #[test]
    fn a_brace_in_a_comment_does_not_indent() {
        assert_eq!(indent("/// {\nmod a {\nb\n}\n", 0), "/// {\nmod a {\n    b\n}\n");
    }
}

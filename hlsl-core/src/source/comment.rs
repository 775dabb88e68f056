//! Finds the comment that documents a declaration.

use super::SourceFile;
use super::lexer::byte;
use crate::collect::CollectVec;

/// Longer lines and comments are generated, and searching them for each declaration would take quadratic time.
const LONGEST_LINE: usize = 1000;
const MOST_LINES: usize = 100;

/// The comment lines above the declaration at byte `at`, then the comment that ends its line.
pub(super) fn beside(file: &SourceFile, at: usize) -> String {
    let number = file.line_at(at);
    let line = file.line(number);
    if line.len() > LONGEST_LINE {
        return String::new();
    }
    let Some((before, after)) = line.split_at_checked(at - file.line_start(number)) else { return String::new() };
    let may_be_above = number > 0 && is_beside_comment(file.line(number - 1));
    let mut lines = if may_be_above && find(before, b'{', b';').is_none() { above(file, number) } else { Vec::new() };
    if let Some(comment) = trailing(after) {
        lines.push(comment);
    }
    match *lines.as_slice() {
        [] => String::new(),
        [only] => without_delimiters(only).to_owned(),
        _ => lines.into_iter().map(without_delimiters).collect_vec().join("\n").trim().to_owned(),
    }
}

/// Whether `line` may be a comment, or an attribute below one. Most are neither, and this is quick.
fn is_beside_comment(line: &str) -> bool {
    matches!(line.as_bytes().trim_ascii(), [b'/' | b'[', ..] | [.., b'/'])
}

/// Where `text` first has one of two bytes. At opt-level 0, this is ten times as fast as `str::find`.
fn find(text: &str, one: u8, other: u8) -> Option<usize> {
    let mut rest = text.as_bytes();
    while let [byte, later @ ..] = rest {
        if *byte == one || *byte == other {
            return Some(text.len() - rest.len());
        }
        rest = later;
    }
    None
}

/// The comment lines directly above line `number` and its attributes.
fn above(file: &SourceFile, number: usize) -> Vec<&str> {
    let mut found = Vec::new();
    // The lines of a `/* … */` whose start has not been reached yet.
    let mut block = Vec::new();
    let mut follows_attributes = true;
    for number in (number.saturating_sub(MOST_LINES)..number).rev() {
        let line = file.line(number).trim_ascii();
        follows_attributes &= matches!(line.as_bytes(), [b'[', .., b']']);
        let is_line_comment = matches!(line.as_bytes(), [b'/', b'/', ..]);
        if follows_attributes {
            continue;
        }
        if !block.is_empty() || (matches!(line.as_bytes(), [.., b'*', b'/']) && !is_line_comment) {
            block.push(line);
            match line.find("/*") {
                Some(0) => found.append(&mut block),
                // It follows code, and documents that.
                Some(_) => break,
                None => {}
            }
        } else if is_line_comment {
            found.push(line);
        } else {
            break;
        }
    }
    if found.len() > 1 {
        found.reverse();
    }
    found
}

/// The comment that ends `rest`, unless another declaration comes before it.
fn trailing(rest: &str) -> Option<&str> {
    let mut start = find(rest, b'/', b'/')?;
    while !matches!(byte(rest.as_bytes(), start + 1), b'/' | b'*') {
        start += 1 + find(&rest[start + 1..], b'/', b'/')?;
    }
    let (code, comment) = rest.split_at(start);
    let is_last = find(code, b';', b'{').is_none_or(|end| code[end + 1..].trim().is_empty());
    let comment = if comment.as_bytes()[1] == b'*' { comment.split_once("*/")?.0 } else { comment };
    (is_last && find(code, b'"', b'"').is_none()).then_some(comment)
}

fn without_delimiters(line: &str) -> &str {
    let line = line.trim_end();
    let mut bytes = line.as_bytes();
    while let [earlier @ .., b'*', b'/'] = bytes {
        bytes = earlier;
    }
    let end = bytes.len();
    while let [b'/' | b'*' | b'!' | b'<', later @ ..] = bytes {
        bytes = later;
    }
    let line = line[end - bytes.len()..end].trim();
    let mut after_rule = line.as_bytes();
    while let [b'-' | b'=' | b'*' | b'/', later @ ..] = after_rule {
        after_rule = later;
    }
    if after_rule.is_empty() { "" } else { line }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn comment_of_x(text: &str) -> String {
        beside(&SourceFile::new("a.hlsl", text), text.find('X').unwrap())
    }

    #[test]
    fn comments_above_and_after_are_joined() {
        assert_eq!(comment_of_x("// old\n\n//-----\n/// One.\n[[a]]\nfloat X; //!< Two."), "One.\nTwo.");
        assert_eq!(comment_of_x("/**\n * One.\n * Two.\n */\nfloat X;"), "One.\nTwo.");
    }

    #[test]
    fn a_neighbours_comment_is_not_taken() {
        assert_eq!(comment_of_x("float a; /* a */\nfloat X; float b; // b"), "");
        assert_eq!(comment_of_x("// S\nstruct S { float X; };"), "");
    }
}

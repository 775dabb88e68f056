//! Finds the comment that documents a declaration.

use super::SourceFile;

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
    let follows_code = before.bytes().any(|byte| matches!(byte, b'{' | b';'));
    let mut lines = if follows_code { Vec::new() } else { above(file, number) };
    lines.extend(trailing(after));
    if lines.is_empty() {
        return String::new();
    }
    let lines: Vec<_> = lines.into_iter().map(without_delimiters).collect();
    lines.join("\n").trim().to_owned()
}

/// The comment lines directly above line `number` and its attributes.
fn above(file: &SourceFile, number: usize) -> Vec<&str> {
    let lines = (0..number).rev().take(MOST_LINES).map(|number| file.line(number).trim_ascii());
    let is_attribute = |line: &&str| line.starts_with('[') && line.ends_with(']');
    let mut found = Vec::new();
    // The lines of a `/* … */` whose start has not been reached yet.
    let mut block = Vec::new();
    for line in lines.skip_while(is_attribute) {
        if !block.is_empty() || (line.ends_with("*/") && !line.starts_with("//")) {
            block.push(line);
            match line.find("/*") {
                Some(0) => found.append(&mut block),
                // It follows code, and documents that.
                Some(_) => break,
                None => {}
            }
        } else if line.starts_with("//") {
            found.push(line);
        } else {
            break;
        }
    }
    found.reverse();
    found
}

/// The comment that ends `rest`, unless another declaration comes before it.
fn trailing(rest: &str) -> Option<&str> {
    let start = rest.as_bytes().windows(2).position(|pair| matches!(pair, [b'/', b'/' | b'*']))?;
    let (code, comment) = rest.split_at(start);
    let is_last = code.split_once([';', '{']).is_none_or(|(_, more)| more.trim().is_empty());
    let comment = if comment.starts_with("/*") { comment.split_once("*/")?.0 } else { comment };
    (is_last && !code.contains('"')).then_some(comment)
}

fn without_delimiters(line: &str) -> &str {
    let line = line.trim_end().trim_end_matches("*/").trim_start_matches(['/', '*', '!', '<']).trim();
    let is_rule = line.chars().all(|character| matches!(character, '-' | '=' | '*' | '/'));
    if is_rule { "" } else { line }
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

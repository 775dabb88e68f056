//! Small changes to the bodies of a shader's functions. It knows only tokens and lines: the compiler sorts out the rest.

use std::ops::Range;

use fastrand::Rng;

/// Each token may become another of its family.
const FAMILIES: &[&[&str]] = &[
    &["+", "-", "*", "/", "%"],
    &["+", "-", "*", "&", "|", "^", "<<", ">>"],
    &["<", "<=", ">", ">=", "==", "!="],
    &["&&", "||"],
    &["=", "+=", "-=", "*=", "^=", "|=", "<<=", "%="],
    &["++", "--"],
    &["true", "false"],
    &["break", "continue", "return"],
    &["I", "U", "F", "B"],
    &["int", "uint", "float", "bool", "int64_t", "uint64_t", "double", "half"],
    &["int2", "uint2", "float2", "bool2", "float3"],
    &["int3", "uint3", "float3", "bool3", "float4"],
    &["int4", "uint4", "float4", "bool4", "float2x2"],
    &["float2x2", "int2x2", "bool2x2", "float2x3", "float3x3"],
    &["x", "y", "z", "w", "xx", "yx"],
    &["xy", "yx", "zy", "xx", "zw"],
    &["xyz", "zyx", "yzx", "xxy"],
    &["abs", "sign", "floor", "ceil", "round", "trunc", "frac", "saturate", "sin", "cos", "exp2", "sqrt", "length"],
    &["min", "max", "step", "fmod", "dot", "mul", "distance", "pow"],
    &["clamp", "lerp", "mad", "select"],
    &["any", "all"],
    &["countbits", "firstbithigh", "firstbitlow", "reversebits", "asuint", "asint"],
    &["InterlockedAdd", "InterlockedAnd", "InterlockedOr", "InterlockedXor", "InterlockedMin", "InterlockedMax"],
    &["WaveActiveSum", "WaveActiveMin", "WaveActiveMax", "WaveActiveProduct", "WavePrefixSum", "WaveReadLaneFirst"],
];

const INTEGERS: &[&str] =
    &["0", "1", "2", "3", "4", "7", "31", "32", "33", "255", "(-1)", "(-7)", "0x7fffffff", "0x80000001u"];
const FLOATS: &[&str] = &["0.0", "0.25", "0.5", "1.0", "1.5", "2.5", "7.0", "(-0.5)", "(-3.0)", "100.0"];

/// How many calls of `show` are kept for a change that is in none.
const SHOWS_KEPT: usize = 3;

/// What a statement is put in. `$` is the statement, and `?` a condition.
const WRAPPERS: &[&str] = &[
    "if (?) { $ }",
    "if (?) {} else { $ }",
    "$ $",
    "for (int turn = 0; turn < 2; turn++) { $ }",
    "[loop] for (int turn = 0; turn < 3; turn++) { if (turn == 1 && ?) continue; $ if (?) break; }",
    "do { if (?) break; $ } while (false);",
    "switch ((int)(?)) { case 0: { $ } default: { $ } }",
    "$ if (?) return;",
    "if (?) break; $",
    "if (?) continue; $",
    "",
];

const OPERATORS: &[&str] = &[
    "<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++", "--", "+=", "-=", "*=", "/=", "%=", "&=", "|=",
    "^=", "::",
];

/// A shader's text, with the places that may change.
pub struct Editor<'a> {
    text: &'a str,
    /// Those in functions' bodies.
    tokens: Vec<Range<usize>>,
    /// Lines that are whole statements.
    statements: Vec<Range<usize>>,
    /// The text has the prelude's `I` and `B`.
    can_hide: bool,
}

struct Edit {
    range: Range<usize>,
    replacement: String,
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

/// All tokens outside comments and directives.
fn tokens(text: &str) -> Vec<Range<usize>> {
    let mut tokens = Vec::new();
    let mut start = 0;
    while let Some(&first) = text.as_bytes().get(start) {
        let rest = &text[start..];
        let until = |end: &str| rest[1..].find(end).map_or(rest.len(), |at| at + 1 + end.len());
        let (length, is_token) = match first {
            _ if rest.starts_with("/*") => (until("*/"), false),
            _ if rest.starts_with("//") || first == b'#' => (until("\n"), false),
            b'"' => (until("\""), false),
            b'0'..=b'9' => (rest.bytes().take_while(|&byte| is_word(byte) || byte == b'.').count(), true),
            _ if is_word(first) => (rest.bytes().take_while(|&byte| is_word(byte)).count(), true),
            _ => (
                OPERATORS.iter().find(|it| rest.starts_with(**it)).map_or(1, |it| it.len()),
                !first.is_ascii_whitespace(),
            ),
        };
        if is_token {
            tokens.push(start..start + length);
        }
        start += length;
    }
    tokens
}

impl<'a> Editor<'a> {
    /// Finds the tokens and the statements in the bodies of `text`.
    pub fn new(text: &'a str) -> Self {
        let mut editor = Self { text, tokens: Vec::new(), statements: Vec::new(), can_hide: text.contains("show(") };
        let mut depth = 0;
        let mut previous = "";
        let mut statement_start = 0;
        let mut parentheses = 0;
        for token in tokens(text) {
            let spelling = &text[token.clone()];
            if matches!(previous, ";" | "{" | "}") && parentheses == 0 {
                statement_start = token.start;
            }
            match spelling {
                "{" if depth > 0 || matches!(previous, ")" | "const") => depth += 1,
                "}" if depth > 0 => depth -= 1,
                "(" => parentheses += 1,
                ")" => parentheses -= 1,
                ";" if depth > 0 && parentheses == 0 && !text[statement_start..token.end].contains('\n') => {
                    editor.statements.push(statement_start..token.end);
                }
                _ if depth > 0 => editor.tokens.push(token.clone()),
                _ => {}
            }
            previous = spelling;
        }
        editor
    }

    /// The text with one to four changes, each line still at its number. `None` if none was found.
    pub fn mutate(&self, random: &mut Rng) -> Option<String> {
        let mut edits: Vec<Edit> = Vec::new();
        for _ in 0..random.usize(1..=4) {
            let edit = (0..16)
                .find_map(|_| if random.u8(..3) == 0 { self.edit_statement(random) } else { self.edit_token(random) });
            let overlaps =
                |edit: &Edit| edits.iter().any(|it| it.range.start < edit.range.end && edit.range.start < it.range.end);
            edits.extend(edit.filter(|edit| !overlaps(edit)));
        }
        if edits.iter().all(|edit| edit.replacement == self.text[edit.range.clone()]) {
            return None;
        }
        edits.extend(self.idle_shows(&edits));
        edits.sort_by_key(|edit| std::cmp::Reverse(edit.range.start));
        let mut text = self.text.to_owned();
        for edit in edits {
            text.replace_range(edit.range, &edit.replacement);
        }
        Some(text)
    }

    /// Drops the calls of `show` that are not among the first after a change. Most of the driver's time goes to compiling them.
    fn idle_shows(&self, edits: &[Edit]) -> Vec<Edit> {
        let is_show = |range: &&Range<usize>| self.text[range.start..].starts_with("show(");
        let shows: Vec<_> = self.statements.iter().filter(is_show).collect();
        let mut is_kept = vec![false; shows.len()];
        for edit in edits {
            let next = shows.partition_point(|show| show.end <= edit.range.start);
            let is_within = shows.get(next).is_some_and(|show| show.start <= edit.range.start);
            let count = if is_within { 1 } else { SHOWS_KEPT };
            // A change before the first `show`, as in a function that is called, can matter to any.
            let first = if next == 0 && !is_within { edit.range.start % shows.len().max(1) } else { next };
            let first = first.min(shows.len().saturating_sub(count));
            for kept in is_kept.iter_mut().skip(first).take(count) {
                *kept = true;
            }
        }
        let idle = shows.into_iter().zip(is_kept).filter(|&(show, is_kept)| {
            !is_kept && edits.iter().all(|edit| edit.range.end <= show.start || show.end <= edit.range.start)
        });
        idle.map(|(show, _)| Edit { range: show.clone(), replacement: ";".to_owned() }).collect()
    }

    fn spelling(&self, index: usize) -> &str {
        self.tokens.get(index).map_or("", |token| &self.text[token.clone()])
    }

    /// Whether the token looks like the name of a variable.
    fn is_variable(&self, index: usize) -> bool {
        let token = &self.tokens[index];
        let spelling = self.spelling(index);
        let next = self.text[token.end..].trim_start().bytes().next().unwrap_or(b'(');
        spelling.starts_with(|first: char| first.is_ascii_alphabetic())
            && !self.text[..token.start].ends_with('.')
            && next != b'('
            && !is_word(next)
            && !FAMILIES.iter().any(|family| family.contains(&spelling))
    }

    /// The name of a variable that occurs shortly before byte `at`.
    fn nearby_variable(&self, at: usize, random: &mut Rng) -> Option<&str> {
        let end = self.tokens.partition_point(|token| token.start < at);
        let nearby: Vec<_> = (end.saturating_sub(40)..end).filter(|&index| self.is_variable(index)).collect();
        random.choice(nearby).map(|index| self.spelling(index))
    }

    fn edit_token(&self, random: &mut Rng) -> Option<Edit> {
        let index = random.choice(0..self.tokens.len())?;
        let range = self.tokens[index].clone();
        let spelling = self.spelling(index);
        let families: Vec<_> = FAMILIES.iter().filter(|family| family.contains(&spelling)).collect();
        let replacement = if let Some(family) = random.choice(families) {
            (*random.choice(*family)?).to_owned()
        } else if spelling.starts_with(|first: char| first.is_ascii_digit()) {
            match random.u8(..6) {
                0 => self.nearby_variable(range.start, random)?.to_owned(),
                1 if self.can_hide && !spelling.contains('.') => format!("I({spelling})"),
                _ => (*random.choice(if spelling.contains('.') { FLOATS } else { INTEGERS })?).to_owned(),
            }
        } else if self.is_variable(index) {
            self.nearby_variable(range.start, random)?.to_owned()
        } else {
            return None;
        };
        Some(Edit { range, replacement })
    }

    fn edit_statement(&self, random: &mut Rng) -> Option<Edit> {
        let index = random.choice(0..self.statements.len())?;
        let range = self.statements[index].clone();
        let statement = &self.text[range.clone()];
        let words = tokens(statement);
        let is_declaration = words.iter().take(2).all(|word| is_word(statement.as_bytes()[word.start]));
        if is_declaration || random.u8(..4) == 0 {
            // An earlier statement runs again after this one.
            let earlier = self.statements[random.usize(index.saturating_sub(6)..=index)].clone();
            return Some(Edit { range, replacement: format!("{statement} {{ {} }}", &self.text[earlier]) });
        }
        let condition = match (self.can_hide, self.nearby_variable(range.start, random)) {
            (true, _) if random.bool() => format!("B({})", random.u8(..2)),
            (_, Some(variable)) => format!("any({variable} > {})", random.choice(&INTEGERS[..5])?),
            (_, None) => "true".to_owned(),
        };
        Some(Edit { range, replacement: random.choice(WRAPPERS)?.replace('?', &condition).replace('$', statement) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_bodies_change_and_lines_keep_their_numbers() {
        let head = "// 1 + 2\nstatic int a = 1 + 2;\n[numthreads(1, 1, 1)]\nvoid main() {";
        let text = format!("{head}\n    int b = a * 3;\n    a += b;\n}}\n");
        let editor = Editor::new(&text);
        let mutants: Vec<_> = (0..50).filter_map(|seed| editor.mutate(&mut Rng::with_seed(seed))).collect();
        assert!(mutants.len() > 40);
        assert!(
            mutants.iter().all(|mutant| mutant.starts_with(head) && mutant.lines().count() == text.lines().count())
        );
    }
}

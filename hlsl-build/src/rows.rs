//! The text format of what a build leaves for other programs: a row a line, with tabs between a key and its values.
//!
//! JSON would do as well, but building its parser takes a large part of a user's first build.

use std::fmt::Display;
use std::str::FromStr;

use hlsl_core::collect::CollectVec;

/// The characters that a value cannot hold as they are, with the letters that stand for them after a backslash.
const ESCAPES: [(char, char); 4] = [('\\', '\\'), ('\t', 't'), ('\n', 'n'), ('\r', 'r')];

/// Rows that are being written.
#[derive(Default, PartialEq)]
pub(crate) struct Rows {
    pub(crate) text: String,
}

impl Rows {
    /// Adds a row.
    pub(crate) fn push(&mut self, key: &str, values: &[&dyn Display]) {
        self.push_list(key, values);
    }

    /// Adds a row whose values are of one type.
    pub(crate) fn push_list(&mut self, key: &str, values: impl IntoIterator<Item = impl Display>) {
        self.text.push_str(key);
        for value in values {
            self.text.push('\t');
            for letter in value.to_string().chars() {
                match ESCAPES.iter().find(|(special, _)| *special == letter) {
                    Some(&(_, escape)) => self.text.extend(['\\', escape]),
                    None => self.text.push(letter),
                }
            }
        }
        self.text.push('\n');
    }
}

/// A row that has been read.
pub(crate) struct Row<'a> {
    pub(crate) key: &'a str,
    pub(crate) values: Vec<String>,
}

impl Row<'_> {
    /// The value at `index`, if there is one and it is a `T`.
    pub(crate) fn get<T: FromStr>(&self, index: usize) -> Option<T> {
        self.values.get(index)?.parse().ok()
    }
}

/// The rows of `text`.
pub(crate) fn parse(text: &str) -> impl Iterator<Item = Row<'_>> {
    text.lines().map(|line| {
        let mut cells = line.split('\t');
        let key = cells.next().unwrap_or_default();
        Row { key, values: cells.map(unescape).collect_vec() }
    })
}

fn unescape(cell: &str) -> String {
    let mut value = String::new();
    let mut letters = cell.chars();
    while let Some(letter) = letters.next() {
        if letter == '\\' {
            let escape = letters.next();
            value.extend(ESCAPES.iter().find(|(_, known)| Some(*known) == escape).map(|(special, _)| special));
        } else {
            value.push(letter);
        }
    }
    value
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_text_is_one_value() {
        let values = ["", "a\tb", "line\r\nkey\tvalue", r"C:\new\table\", "é"];
        let mut rows = Rows::default();
        rows.push_list("define", values);
        let read: Vec<_> = parse(&rows.text).collect();
        assert_eq!(read.len(), 1);
        assert_eq!(read[0].key, "define");
        assert_eq!(read[0].values, values);
    }
}

//! Converts between byte offsets and the protocol's positions, whose columns count UTF-16 code units.

use std::ops::Range;

use lsp_types::Position;

/// Where a text's lines start, and where its characters take more bytes than code units.
pub struct Lines<'a> {
    text: &'a str,
    /// A line ends in `\n`, `\r\n` or `\r`.
    starts: Vec<usize>,
    wide_characters: Vec<WideCharacter>,
}

/// A character that is not ASCII.
struct WideCharacter {
    /// The offset after it.
    end: usize,
    /// How many more bytes than code units the text has up to there.
    surplus: usize,
}

impl<'a> Lines<'a> {
    /// Those of `text`.
    pub fn new(text: &'a str) -> Self {
        let mut lines = Self { text, starts: vec![0], wide_characters: Vec::new() };
        let mut surplus = 0;
        for (at, character) in text.char_indices() {
            if character == '\n' || (character == '\r' && !text[at..].starts_with("\r\n")) {
                lines.starts.push(at + 1);
            } else if !character.is_ascii() {
                surplus += character.len_utf8() - character.len_utf16();
                lines.wide_characters.push(WideCharacter { end: at + character.len_utf8(), surplus });
            }
        }
        lines
    }

    /// The bytes of a line, without its end. A line past the last is empty, at the end of the text.
    pub fn line(&self, number: u32) -> Range<usize> {
        let start_of = |number: usize| self.starts.get(number).copied().unwrap_or(self.text.len());
        let start = start_of(number as usize);
        start..start + self.text[start..start_of(number as usize + 1)].trim_end_matches(['\n', '\r']).len()
    }

    /// The position of a byte.
    pub fn position(&self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        let units_before = |offset: usize| {
            let before = &self.wide_characters[..self.wide_characters.partition_point(|wide| wide.end <= offset)];
            offset - before.last().map_or(0, |wide| wide.surplus)
        };
        Position::new(line as u32, (units_before(offset) - units_before(self.starts[line])) as u32)
    }

    /// The positions of some bytes.
    pub fn range(&self, bytes: &Range<usize>) -> lsp_types::Range {
        lsp_types::Range::new(self.position(bytes.start), self.position(bytes.end))
    }

    /// The byte at a position. One past the end of its line is at that end, and one inside a character at its start.
    pub fn offset(&self, position: Position) -> usize {
        let line = self.line(position.line);
        let mut units = 0;
        let is_reached = |character: char| {
            units += character.len_utf16();
            units > position.character as usize
        };
        self.text[line.clone()].find(is_reached).map_or(line.end, |at| line.start + at)
    }

    /// The bytes between two positions, whichever is the first.
    pub fn bytes(&self, range: lsp_types::Range) -> Range<usize> {
        let [start, end] = [range.start, range.end].map(|position| self.offset(position));
        start.min(end)..start.max(end)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_utf16_on_every_kind_of_line() {
        let text = "é😀x\r\ny\rz\n€w";
        let lines = Lines::new(text);
        for (name, line, column) in [('x', 0, 3), ('y', 1, 0), ('z', 2, 0), ('w', 3, 1)] {
            assert_eq!(lines.position(text.find(name).unwrap()), Position::new(line, column));
            assert_eq!(lines.offset(Position::new(line, column)), text.find(name).unwrap());
        }
    }

    #[test]
    fn positions_that_do_not_exist_are_moved_to_ones_that_do() {
        let lines = Lines::new("😀\r\nab");
        assert_eq!(lines.offset(Position::new(0, 1)), 0);
        assert_eq!(lines.offset(Position::new(0, 99)), 4);
        assert_eq!(lines.offset(Position::new(u32::MAX, u32::MAX)), 8);
    }
}

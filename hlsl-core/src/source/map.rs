//! Spans, and the table that turns them back into files, lines, includes and macro expansions.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{SourceFile, Token, comment, count_up_to};
use crate::Location;

/// A stretch of the translation unit. The default is no place.
///
/// Offsets count the bytes of all files in the order in which they are read, from 1, so they order any two
/// spans. A token from a macro's definition has the offsets of the outermost macro call.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
    /// Which token of which macro expansion it starts with, or 0.
    pub origin: u32,
}

impl Span {
    /// From the start of this span to the end of `end`.
    #[inline(always)]
    pub const fn to(self, end: Self) -> Self {
        if self.start == 0 {
            return end;
        }
        Self { start: self.start, end: if end.end > self.end { end.end } else { self.end }, origin: self.origin }
    }

    /// The empty span that follows this one.
    pub const fn after(self) -> Self {
        Self { start: self.end, ..self }
    }
}

/// A run of offsets that belong to one file, between two `#include` or `#line` directives.
#[derive(Clone, Debug)]
pub struct Stretch {
    /// Its first offset.
    pub start: u32,
    /// An index for [`Sources::file`].
    pub file: usize,
    /// The offset that the file's first byte would have.
    pub base: u32,
    /// The name in the `#include` that brought the file in.
    pub included_at: Span,
    /// What `#line` adds to line numbers.
    pub line_shift: i64,
    /// The name that `#line` gave the file.
    pub alias: Option<Arc<str>>,
}

impl Stretch {
    /// What messages call the line of `file` that has the index `line`.
    fn line<'a>(&'a self, file: &'a SourceFile, line: usize) -> SourceLine<'a> {
        let number = (line as i64 + 1 + self.line_shift).clamp(0, u32::MAX.into());
        SourceLine { file: self.alias.as_deref().unwrap_or(file.path()), number: number as u32 }
    }
}

/// Where a macro is written: the index of its name among the definitions' spans. Those of its tokens follow.
#[derive(Clone, Copy, Debug, Default)]
pub struct DefinitionId(u32);

/// A line as messages name it, after `#line`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SourceLine<'a> {
    pub file: &'a str,
    /// From 1.
    pub number: u32,
}

/// What an offset of the translation unit stands for.
struct Position<'a> {
    stretch: &'a Stretch,
    file: &'a SourceFile,
    /// The byte of `file`.
    at: usize,
}

/// One replacement of a macro. The `n`th token of its definition gets the origin `first_origin + n`.
#[derive(Clone, Copy, Debug)]
struct Expansion {
    first_origin: u32,
    definition: DefinitionId,
    /// The origin of the macro's name.
    parent: u32,
}

/// What the spans of one compilation mean.
#[derive(Debug, Default)]
pub struct Sources {
    /// The first holds the predefined macros, and has no path that another could share.
    files: Vec<Arc<SourceFile>>,
    file_indices: FxHashMap<String, usize>,
    stretches: Vec<Stretch>,
    /// The start of each stretch.
    starts: Vec<u32>,
    /// The spans of each macro's name and replacement tokens.
    definitions: Vec<Span>,
    expansions: Vec<Expansion>,
    /// How many origins have been given out.
    origins: u32,
}

/// How much of a very long line is kept on each side of a location's start.
const CONTEXT_BYTES: usize = 200;

impl Sources {
    /// Every file that was read, the main one first.
    pub fn files(&self) -> &[Arc<SourceFile>] {
        self.files.get(1..).unwrap_or_default()
    }

    /// The file that [`Self::add_file`] gave `index`.
    pub fn file(&self, index: usize) -> &Arc<SourceFile> {
        &self.files[index]
    }

    /// The index of the file with `file`'s path.
    pub fn file_index(&self, file: &SourceFile) -> Option<usize> {
        self.file_indices.get(file.path()).copied()
    }

    /// The index of the file with `file`'s path, which is added if it is new.
    pub fn add_file(&mut self, file: &Arc<SourceFile>) -> usize {
        if let Some(index) = self.file_index(file) {
            return index;
        }
        if !self.files.is_empty() {
            self.file_indices.insert(file.path().to_owned(), self.files.len());
        }
        self.files.push(Arc::clone(file));
        self.files.len() - 1
    }

    /// Stretches must be added in order.
    pub fn add_stretch(&mut self, stretch: Stretch) {
        self.starts.push(stretch.start);
        self.stretches.push(stretch);
    }

    /// Records where a macro's tokens are written.
    pub fn add_definition(&mut self, name: Span, tokens: &[Token]) -> DefinitionId {
        let definition = DefinitionId(self.definitions.len() as u32);
        self.definitions.push(name);
        for token in tokens {
            self.definitions.push(token.span);
        }
        definition
    }

    /// Records a use of a macro with `length` tokens, and gives the origin of the first.
    pub fn add_expansion(&mut self, definition: DefinitionId, length: usize, name: Span) -> u32 {
        let first_origin = self.origins + 1;
        self.origins += length as u32;
        self.expansions.push(Expansion { first_origin, definition, parent: name.origin });
        first_origin
    }

    /// Makes the next origin follow a multiple of `alignment`.
    pub fn align_origins(&mut self, alignment: u32) {
        self.origins = (self.origins + 1).next_multiple_of(alignment);
    }

    /// `None` for offset 0, which is no place.
    fn resolve(&self, offset: u32) -> Option<Position<'_>> {
        let next = count_up_to(&self.starts, offset);
        let stretch = &self.stretches.as_slice()[next.checked_sub(1)?];
        let file = &self.files.as_slice()[stretch.file];
        let at = file.text().floor_char_boundary((offset - stretch.base) as usize);
        Some(Position { stretch, file, at })
    }

    /// The index of the file that `offset` is in, and its byte there.
    #[cfg(feature = "analysis")]
    pub fn file_and_byte(&self, offset: u32) -> Option<(usize, usize)> {
        self.resolve(offset).map(|position| (position.stretch.file, position.at))
    }

    /// The line that `offset` is in.
    pub fn line(&self, offset: u32) -> Option<SourceLine<'_>> {
        let Position { stretch, file, at } = self.resolve(offset)?;
        Some(stretch.line(file, file.line_at(at)))
    }

    /// The line of the file itself that `offset` is in, whatever `#line` says.
    pub fn physical_line(&self, offset: u32) -> Option<SourceLine<'_>> {
        let Position { file, at, .. } = self.resolve(offset)?;
        Some(SourceLine { file: file.path(), number: file.line_at(at) as u32 + 1 })
    }

    /// The white space that starts the line of `offset`.
    pub fn indentation(&self, offset: u32) -> &str {
        let Some(Position { file, at, .. }) = self.resolve(offset) else { return "" };
        let line = file.line(file.line_at(at));
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    /// The part of `span` that is on its first line.
    pub fn location(&self, span: Span) -> Option<Location> {
        let Position { stretch, file, at } = self.resolve(span.start)?;
        let line_in_file = file.line_at(at);
        let line = stretch.line(file, line_in_file);
        let text = file.line(line_in_file);
        let start = (at - file.line_start(line_in_file)).min(text.len());
        let from = text.floor_char_boundary(start.saturating_sub(CONTEXT_BYTES));
        let to = text.floor_char_boundary(start + CONTEXT_BYTES);
        let end = text.floor_char_boundary(to.min(start + span.end.saturating_sub(span.start) as usize));
        Some(Location {
            file: line.file.to_owned(),
            line: line.number,
            column: text[..start].chars().count() as u32 + 1,
            text: text[from..to].to_owned(),
            range: start - from..end - from,
        })
    }

    /// The name of the file that `span` is in, after `#line`.
    pub fn file_name(&self, span: Span) -> Option<&str> {
        let Position { stretch, file, .. } = self.resolve(span.start)?;
        Some(stretch.alias.as_deref().unwrap_or(file.path()))
    }

    /// The `#include` directives that led to `span`, innermost first.
    pub fn include_chain(&self, span: Span) -> impl Iterator<Item = Span> {
        let includer = |span: &Span| {
            let included_at = self.resolve(span.start)?.stretch.included_at;
            (included_at.start != 0).then_some(included_at)
        };
        std::iter::successors(includer(&span), includer)
    }

    /// The macros that `span` came out of, innermost first: each one's name and the token in its definition.
    pub fn macro_chain(&self, span: Span) -> impl Iterator<Item = (&str, Span)> {
        let mut origin = span.origin;
        std::iter::from_fn(move || {
            let index = self.expansions.partition_point(|expansion| expansion.first_origin <= origin);
            let expansion = self.expansions[index.checked_sub(1)?];
            let definition = &self.definitions[expansion.definition.0 as usize..];
            let name = definition[0];
            let token = definition[(1 + origin - expansion.first_origin) as usize];
            origin = expansion.parent;
            Some((self.text(name).unwrap_or_default(), token))
        })
    }

    /// The source text of `span`.
    pub fn text(&self, span: Span) -> Option<&str> {
        let Position { file, at, .. } = self.resolve(span.start)?;
        file.text().get(at..at + span.end.saturating_sub(span.start) as usize)
    }

    /// The comment above or after the declaration at `span`, without its delimiters. Empty if there is none.
    pub fn doc_comment(&self, span: Span) -> String {
        self.resolve(span.start).map(|position| comment::beside(position.file, position.at)).unwrap_or_default()
    }
}

//! Source files, and positions in them.

mod checked_bodies;
mod comment;
mod interner;
pub mod lexer;
mod line;
pub mod literal;
mod map;
mod punctuator;
mod splice;
mod token;
pub mod words;

use std::sync::{Arc, OnceLock};

pub use checked_bodies::CheckedBodies;
pub use interner::{Hash, Interner, Symbol};
use lexer::Lexed;
pub use map::{DefinitionId, SourceLine, Sources, Span, Stretch};
pub use token::{Token, TokenKind};

/// One file's name and text. Share it between compilations, and it is lexed only once.
pub struct SourceFile {
    path: String,
    text: String,
    identity: Option<u64>,
    lexed: OnceLock<Arc<Lexed>>,
    line_starts: OnceLock<Vec<u32>>,
}

impl std::fmt::Debug for SourceFile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SourceFile").field("path", &self.path).finish_non_exhaustive()
    }
}

impl SourceFile {
    /// `path` is what diagnostics and `__FILE__` show, and what `#pragma once` compares.
    pub fn new(path: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Self::build(path.into(), text.into(), None)
    }

    /// As [`SourceFile::new`], for a file that may have other paths, through links or in another letter case.
    ///
    /// `#pragma once` takes files with the same `identity` and the same text for one.
    pub fn with_identity(path: impl Into<String>, text: impl Into<String>, identity: u64) -> Arc<Self> {
        Self::build(path.into(), text.into(), Some(identity))
    }

    fn build(path: String, text: String, identity: Option<u64>) -> Arc<Self> {
        Arc::new(Self { path, text, identity, lexed: OnceLock::new(), line_starts: OnceLock::new() })
    }

    /// This file with another text, such as an editor's unsaved one.
    #[cfg(feature = "analysis")]
    pub fn with_text(&self, text: impl Into<String>) -> Arc<Self> {
        Self::build(self.path.clone(), text.into(), self.identity)
    }

    /// What this file has in common with itself under other paths.
    pub(crate) fn identity(&self) -> Option<u64> {
        self.identity
    }

    /// The file's name.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The file's text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its tokens, which are made on the first call.
    pub(crate) fn lexed(&self) -> &Arc<Lexed> {
        self.lexed.get_or_init(|| Arc::new(lexer::lex(&self.text)))
    }

    /// The number, from 0, of the line that holds byte `at`.
    pub(crate) fn line_at(&self, at: usize) -> usize {
        count_up_to(self.line_starts(), at as u32) - 1
    }

    /// Where the line with this number starts.
    fn line_start(&self, number: usize) -> usize {
        self.line_starts()[number] as usize
    }

    /// The line with this number, without its line break.
    fn line(&self, number: usize) -> &str {
        let starts = self.line_starts();
        let start = starts[number] as usize;
        if number + 1 == starts.len() {
            return &self.text[start..];
        }
        let mut end = starts[number + 1] as usize - 1;
        let bytes = self.text.as_bytes();
        if end > start && bytes[end] == b'\n' && bytes[end - 1] == b'\r' {
            end -= 1;
        }
        &self.text[start..end]
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| line::starts(self.text.as_bytes()))
    }
}

/// How many of `ascending` are at most `limit`. At opt-level 0, this is several times as fast as `partition_point`.
fn count_up_to(ascending: &[u32], limit: u32) -> usize {
    let mut low = 0;
    let mut high = ascending.len();
    while low < high {
        let middle = (low + high) / 2;
        if ascending[middle] <= limit {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    low
}

/// Where included files come from.
pub trait Files: Sync {
    /// The file that `#include "name"` means, or `#include <name>` if `angled`.
    /// `includers` are the files being read, the one with the directive last.
    ///
    /// # Errors
    /// Why there is no such file, as a sentence for the user. Lines after the first are shown as help.
    fn include(&self, name: &str, angled: bool, includers: &[Arc<SourceFile>]) -> Result<Arc<SourceFile>, String>;

    /// Has no effect: the compiler does not call it, so there is no need to implement it.
    fn checked_bodies(&self) -> Option<&CheckedBodies> {
        None
    }
}

/// [`Files`] for a source that includes nothing.
#[derive(Clone, Copy, Debug)]
pub struct NoIncludes;

impl Files for NoIncludes {
    fn include(&self, name: &str, _: bool, _: &[Arc<SourceFile>]) -> Result<Arc<SourceFile>, String> {
        Err(format!("cannot find `{name}`"))
    }
}

//! Source files, and positions in them.

use std::sync::Arc;

/// One file's name and text. Share it between compilations, and it is lexed only once.
#[derive(Debug)]
pub struct SourceFile {
    path: String,
    text: String,
}

impl SourceFile {
    /// `path` is what diagnostics and `__FILE__` show, and what `#pragma once` compares.
    pub fn new(path: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self { path: path.into(), text: text.into() })
    }

    /// The file's name.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The file's text.
    pub fn text(&self) -> &str {
        &self.text
    }
}

/// Where included files come from.
pub trait Files: Sync {
    /// The file that `#include "name"` means, or `#include <name>` if `angled`.
    /// `includers` are the files being read, the one with the directive last.
    ///
    /// # Errors
    /// Why there is no such file, as a sentence for the user. Lines after the first are shown as help.
    fn include(&self, name: &str, angled: bool, includers: &[Arc<SourceFile>]) -> Result<Arc<SourceFile>, String>;
}

/// [`Files`] for a source that includes nothing.
#[derive(Clone, Copy, Debug)]
pub struct NoIncludes;

impl Files for NoIncludes {
    fn include(&self, name: &str, _: bool, _: &[Arc<SourceFile>]) -> Result<Arc<SourceFile>, String> {
        Err(format!("cannot find `{name}`"))
    }
}

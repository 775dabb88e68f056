//! Errors and warnings, as callers see them.

mod code;
mod render;
mod reports;
mod suggest;

pub use code::{Code, Warning};
pub use reports::{Levels, Report, Reports};
pub use suggest::suggest;

/// Whether a diagnostic stops the compilation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Severity {
    /// No module is produced.
    Error,
    /// The module is produced.
    Warning,
}

/// A stretch of one source line.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Location {
    /// The file's path.
    pub file: String,
    /// The line, from 1.
    pub line: u32,
    /// The column in characters, from 1.
    pub column: u32,
    /// The line's text, without its end. Of a very long line, the part around the stretch.
    pub text: String,
    /// The stretch, as byte offsets into `text`.
    pub range: std::ops::Range<usize>,
}

/// A second place that explains a diagnostic.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Label {
    /// The place.
    pub location: Location,
    /// What it has to do with the diagnostic.
    pub message: String,
}

/// An error or a warning. `Display` writes it in rustc's style, with the source line and a caret.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Diagnostic {
    /// Whether it stops the compilation.
    pub severity: Severity,
    /// The name of its kind, such as `unknown-name`.
    pub code: String,
    /// What is wrong.
    pub message: String,
    /// Where, if it has a place in the source.
    pub location: Option<Location>,
    /// Other places that explain it.
    pub labels: Vec<Label>,
    /// What to do about it.
    pub help: Vec<String>,
}

impl Diagnostic {
    /// An error without labels or help.
    pub fn error(code: &str, message: impl Into<String>, location: Option<Location>) -> Self {
        let (code, message) = (code.to_owned(), message.into());
        Self { severity: Severity::Error, code, message, location, labels: Vec::new(), help: Vec::new() }
    }
}

impl std::fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.render(false))
    }
}

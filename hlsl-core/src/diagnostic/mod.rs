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
    /// The name of its kind, such as `unknown-name`. [`error_code`](Self::error_code) and
    /// [`warning`](Self::warning) give it as an enum.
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
    pub fn new(code: Code, message: impl Into<String>, location: Option<Location>) -> Self {
        Self::error(code.name(), message, location)
    }

    /// [`new`](Self::new), for a kind of error that is the caller's own.
    pub fn error(code: &str, message: impl Into<String>, location: Option<Location>) -> Self {
        Self {
            severity: Severity::Error,
            code: code.to_owned(),
            message: message.into(),
            location,
            labels: Vec::new(),
            help: Vec::new(),
        }
    }

    /// Whether it stops the compilation.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Its kind, if it is an error by nature. A warning that the options deny has none.
    ///
    /// ```
    /// use hlsl_core::{Code, NoIncludes, Options, Select, SourceFile};
    ///
    /// let source = SourceFile::new("a.hlsl", "static float x = y;");
    /// let select = Select::Discover { fallback_stage: None };
    /// let compilation = hlsl_core::compile(&source, &NoIncludes, &Options::default(), &select);
    /// assert_eq!(compilation.diagnostics[0].error_code(), Some(Code::UnknownName));
    /// assert_eq!(compilation.diagnostics[0].warning(), None);
    /// ```
    pub fn error_code(&self) -> Option<Code> {
        Code::ALL.iter().copied().find(|code| self.is_error() && code.name() == self.code)
    }

    /// Its kind, if it is a warning or one that the options have made an error.
    pub fn warning(&self) -> Option<Warning> {
        Warning::ALL.iter().copied().find(|warning| warning.name() == self.code)
    }
}

impl std::fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.render(false))
    }
}

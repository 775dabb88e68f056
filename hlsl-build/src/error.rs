//! Why a build fails.

use std::path::Path;
use std::{fmt, io};

use hlsl_core::collect::{CollectVec, PushAll};
use hlsl_core::{Code, Diagnostic};
use rustc_hash::FxHashSet;

use crate::cargo::Workspace;
use crate::files::display;

/// All the errors of a failed build, with its warnings. `Display` and `Debug` both write them in rustc's style.
#[derive(Clone)]
pub struct Error {
    diagnostics: Vec<Diagnostic>,
    /// Where the messages are read, if that is not the folder that their paths start from.
    workspace: Option<Workspace>,
}

impl Error {
    /// The errors and warnings, in the order of the files, each once.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// This error, with its messages naming files from the root of `workspace`.
    pub(crate) fn shown_in(self, workspace: Option<Workspace>) -> Self {
        Self { workspace, ..self }
    }

    /// The diagnostics as they are shown.
    pub(crate) fn shown_diagnostics(&self) -> Vec<Diagnostic> {
        match &self.workspace {
            Some(workspace) => self.diagnostics.iter().map(|diagnostic| workspace.show(diagnostic)).collect_vec(),
            None => self.diagnostics.clone(),
        }
    }

    /// `diagnostics` without repeats, or an `Error` of them if any is an error.
    pub(crate) fn check(mut diagnostics: Vec<Diagnostic>) -> Result<Vec<Diagnostic>, Self> {
        let mut seen = FxHashSet::default();
        // A header's error is the same error whichever chain of includes led to it.
        diagnostics.retain(|each| seen.insert((each.severity, each.message.clone(), each.location.clone())));
        if has_errors(&diagnostics) { Err(Self { diagnostics, workspace: None }) } else { Ok(diagnostics) }
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self { diagnostics: vec![diagnostic], workspace: None }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let texts = self.shown_diagnostics().iter().map(|each| each.to_string().trim_end().to_owned()).collect_vec();
        f.write_str(&texts.join("\n\n"))
    }
}

// `main` and `unwrap` show errors through `Debug`.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Error {}

/// Whether any of `diagnostics` fails a build.
pub(crate) fn has_errors(diagnostics: &[Diagnostic]) -> bool {
    diagnostics.iter().any(Diagnostic::is_error)
}

/// An error that has no place in a source.
pub(crate) fn unplaced(code: Code, message: String, help: impl IntoIterator<Item = String>) -> Diagnostic {
    let mut error = Diagnostic::new(code, message, None);
    error.help.push_all(help);
    error
}

/// The error "cannot `verb` `path`", such as "cannot read `a.hlsl`".
pub(crate) fn cannot(verb: &str, path: &Path, why: &io::Error) -> Diagnostic {
    unplaced(Code::Io, format!("cannot {verb} `{}`: {why}", display(path)), None)
}

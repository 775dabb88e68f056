//! Why a run has failed.

use std::fmt;

use hlsl_core::{Code, Diagnostic};

/// A shader's errors, or the fault that stopped it. `Display` and `Debug` both show them as rustc would.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    diagnostics: Vec<Diagnostic>,
}

impl Error {
    /// An error of these diagnostics.
    pub(crate) fn new(diagnostics: Vec<Diagnostic>) -> Self {
        Self { diagnostics }
    }

    /// What the test gives or asks for does not fit the shader.
    pub(crate) fn setup(message: String) -> Self {
        Self::new(vec![Diagnostic::new(Code::TestSetup, message, None)])
    }

    /// The kind of the first error.
    pub fn code(&self) -> Option<Code> {
        self.diagnostics.iter().find_map(Diagnostic::error_code)
    }

    /// The errors, and any warnings among them.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

impl From<Box<Diagnostic>> for Error {
    fn from(fault: Box<Diagnostic>) -> Self {
        Self::new(vec![*fault])
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.diagnostics.iter().map(Diagnostic::to_string).collect::<Vec<_>>().join("\n\n"))
    }
}

// `unwrap`, and a test that returns a `Result`, put words of their own before it on the first line.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Error {}

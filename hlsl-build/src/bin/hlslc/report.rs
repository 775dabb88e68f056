//! Shows errors and warnings on standard error.

use std::io::{IsTerminal, Write, stderr};

use hlsl_core::{Diagnostic, Severity};

use crate::formats;
use crate::request::Messages;

/// Why a run ends with status 1.
#[derive(Debug)]
pub struct Failure(pub Vec<Diagnostic>);

impl Failure {
    /// The command line is wrong.
    pub fn usage(message: impl Into<String>) -> Self {
        Self(vec![Diagnostic::error("command-line", message, None)])
    }

    /// A file cannot be read or written.
    pub fn io(message: impl Into<String>) -> Self {
        Self(vec![Diagnostic::error("io", message, None)])
    }
}

pub fn report(diagnostics: &[Diagnostic], messages: &Messages) {
    for diagnostic in diagnostics {
        if messages.hide_warnings && diagnostic.severity == Severity::Warning {
            continue;
        }
        let json = messages.json.then(|| formats::diagnostic_json(diagnostic).ok()).flatten();
        let text = json.unwrap_or_else(|| diagnostic.render(wants_colour(messages)) + "\n");
        // There is nowhere left to report a failure to report.
        let _ = stderr().write_all((text + "\n").as_bytes());
    }
}

fn wants_colour(messages: &Messages) -> bool {
    let refused = || std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    messages.colour.unwrap_or_else(|| stderr().is_terminal() && !refused())
}

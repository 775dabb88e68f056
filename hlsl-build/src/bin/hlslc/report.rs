//! Shows errors and warnings on standard error.

use std::io::{IsTerminal, Write, stderr};

use hlsl_core::{Code, Diagnostic, Severity};

use crate::command_line::request::{MessageFormat, Messages, When};
use crate::formats;

/// Why a run ends with status 1.
#[derive(Debug)]
pub struct Failure {
    pub diagnostics: Vec<Diagnostic>,
}

impl Failure {
    /// The command line is wrong.
    pub fn usage(message: impl Into<String>) -> Self {
        Self { diagnostics: vec![Diagnostic::new(Code::CommandLine, message, None)] }
    }

    /// A file cannot be read or written.
    pub fn io(message: impl Into<String>) -> Self {
        Self { diagnostics: vec![Diagnostic::new(Code::Io, message, None)] }
    }
}

/// Shows `diagnostics` in the way that the command line asks for.
pub fn report(diagnostics: &[Diagnostic], messages: &Messages) {
    // There is nowhere left to report a failure to report.
    let _ = stderr().write_all(text(diagnostics, messages).as_bytes());
}

/// What [`report`] shows.
pub fn text(diagnostics: &[Diagnostic], messages: &Messages) -> String {
    let mut text = String::new();
    for diagnostic in diagnostics {
        if !messages.hide_warnings || diagnostic.severity != Severity::Warning {
            text += &render(diagnostic, messages);
            text.push('\n');
        }
    }
    text
}

fn render(diagnostic: &Diagnostic, messages: &Messages) -> String {
    // A build without JSON has to say so in the other form.
    if messages.format == MessageFormat::Json
        && let Ok(json) = formats::diagnostic_json(diagnostic)
    {
        return json;
    }
    diagnostic.render(wants_colour(messages)) + "\n"
}

fn wants_colour(messages: &Messages) -> bool {
    match messages.colour {
        When::Always => true,
        When::Never => false,
        When::Auto => stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
    }
}

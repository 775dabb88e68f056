//! Compares the compiler's errors and warnings with those that a test expects.

use hlsl_core::{Diagnostic, Severity};

use crate::Result;

/// `//= error: WORDS` or `//= warning: WORDS`.
pub struct Expected {
    line: u32,
    severity: Severity,
    /// Part of the diagnostic's code, message, labels or help.
    words: String,
}

impl Expected {
    pub fn parse(line: u32, text: &str) -> Option<Self> {
        let (severity, words) = match text.split_once(':')? {
            (" error", words) => (Severity::Error, words),
            (" warning", words) => (Severity::Warning, words),
            _ => return None,
        };
        Some(Self { line, severity, words: words.trim().to_owned() })
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    fn matches(&self, diagnostic: &Diagnostic) -> bool {
        let labels = diagnostic.labels.iter().map(|label| &label.message);
        let mut texts = [&diagnostic.code, &diagnostic.message].into_iter().chain(&diagnostic.help).chain(labels);
        diagnostic.severity == self.severity
            && diagnostic.location.as_ref().is_some_and(|location| location.line == self.line)
            && texts.any(|text| text.contains(&self.words))
    }
}

/// Each expectation needs a diagnostic of its own, and no error may be left over. Other warnings may.
pub fn check(expected: &[Expected], reported: &[Diagnostic]) -> Result<()> {
    let mut left: Vec<_> = reported.iter().collect();
    let mut faults = Vec::new();
    for expected in expected {
        match left.iter().position(|diagnostic| expected.matches(diagnostic)) {
            Some(index) => drop(left.remove(index)),
            None => {
                faults.push(format!("line {}: no {:?} says `{}`", expected.line, expected.severity, expected.words))
            }
        }
    }
    let errors = left.iter().filter(|diagnostic| diagnostic.severity == Severity::Error);
    faults.extend(errors.map(|error| format!("unexpected {error}")));
    if faults.is_empty() { Ok(()) } else { Err(faults.join("\n").into()) }
}

/// The first error's message, if there are errors. Each must name what wgpu lacks, at a line of the source.
pub fn refusal_for_wgpu(reported: &[Diagnostic]) -> Result<Option<String>> {
    let mut errors = reported.iter().filter(|diagnostic| diagnostic.severity == Severity::Error);
    match errors.clone().find(|error| error.code != "wgpu" || error.location.is_none()) {
        Some(error) => Err(format!("unexpected {error}").into()),
        None => Ok(errors.next().map(|error| error.message.clone())),
    }
}

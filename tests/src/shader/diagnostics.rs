//! Compares the compiler's errors and warnings with those that a test expects.

use hlsl_core::{Code, Diagnostic, Severity};

use super::verdict;
use crate::Result;

/// `//= error: WORDS` or `//= warning: WORDS`.
pub struct Expected {
    line: u32,
    severity: Severity,
    /// Part of the diagnostic's code, message, labels or help.
    words: String,
}

impl Expected {
    /// Reads what follows `//=`. `None` if that is not about a diagnostic.
    pub fn parse(line: u32, text: &str) -> Option<Self> {
        let (severity, words) = match text.split_once(':')? {
            (" error", words) => (Severity::Error, words),
            (" warning", words) => (Severity::Warning, words),
            _ => return None,
        };
        Some(Self { line, severity, words: words.trim().to_owned() })
    }

    /// Whether it expects an error, and not a warning.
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
            Some(index) => {
                left.remove(index);
            }
            None => {
                faults.push(format!("line {}: no {:?} says `{}`", expected.line, expected.severity, expected.words))
            }
        }
    }
    let errors = left.iter().filter(|diagnostic| diagnostic.is_error());
    faults.extend(errors.map(|error| format!("unexpected {error}")));
    verdict(&faults)
}

/// Each error must be a refusal for wgpu, at a line, that says one of `expected`. Each of those must be said.
pub fn check_wgpu_refusals(expected: &[String], reported: &[Diagnostic]) -> Result<()> {
    let errors: Vec<_> = reported.iter().filter(|diagnostic| diagnostic.is_error()).collect();
    let mut faults = Vec::new();
    for error in &errors {
        if error.error_code() != Some(Code::Wgpu) || error.location.is_none() {
            faults.push(format!("unexpected {error}"));
        } else if !expected.iter().any(|words| error.message.contains(words)) {
            faults.push(format!("no `//! wgpu-refuses` line expects {error}"));
        }
    }
    for words in expected {
        if !errors.iter().any(|error| error.message.contains(words)) {
            faults.push(format!("no refusal for wgpu says `{words}`"));
        }
    }
    verdict(&faults)
}

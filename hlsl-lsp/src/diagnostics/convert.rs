//! Turns the compiler's diagnostics into the protocol's.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use hlsl_core::{Code, Diagnostic, Location, SourceFile};
use lsp_types::{DiagnosticRelatedInformation, DiagnosticSeverity, NumberOrString, TextEdit};

use super::fix;
use crate::lines::Lines;
use crate::project::Shader;
use crate::workspace::{Answer, Snapshot};

/// A diagnostic in one text of one file.
#[derive(Clone)]
pub struct Finding {
    pub file: Arc<SourceFile>,
    pub diagnostic: lsp_types::Diagnostic,
    /// What its help suggests.
    pub fix: Option<TextEdit>,
}

impl Finding {
    /// A failure of the server itself, at the start of `file`.
    pub fn internal(file: &Arc<SourceFile>, message: String) -> Self {
        let diagnostic = protocol_form(&Diagnostic::new(Code::Internal, message, None), lsp_types::Range::default());
        Self { file: Arc::clone(file), diagnostic, fix: None }
    }

    /// Whether it is an error of this kind.
    pub fn has_code(&self, code: Code) -> bool {
        matches!(&self.diagnostic.code, Some(NumberOrString::String(name)) if name == code.name())
    }
}

/// Some bytes of a file.
struct Spot<'a> {
    file: &'a Arc<SourceFile>,
    lines: &'a Lines<'a>,
    bytes: Range<usize>,
}

/// The diagnostics of `shader`. If that is open, the first error in each of its includes shows at the `#include` too.
pub fn findings(snapshot: &Snapshot, shader: &Shader, diagnostics: &[Diagnostic]) -> Answer<Vec<Finding>> {
    let own = snapshot.source(&shader.path)?;
    let paths: BTreeSet<_> = diagnostics.iter().flat_map(locations).map(|location| location.file.as_str()).collect();
    let files: Vec<_> =
        paths.into_iter().filter_map(|path| Some((path, snapshot.read(Path::new(path)).ok()?))).collect();
    let lines: HashMap<_, _> = files.iter().map(|(path, file)| (*path, (file, Lines::new(file.text())))).collect();
    let spot = |location: &Location| {
        let (file, lines) = lines.get(location.file.as_str())?;
        Some(Spot { file, lines, bytes: bytes(location, file.text(), lines) })
    };

    let mut findings = Vec::new();
    let mut echoed = BTreeSet::new();
    for diagnostic in diagnostics {
        let related = |spot: &Spot, message: &str| DiagnosticRelatedInformation {
            location: lsp_types::Location::new(
                snapshot.uri(Path::new(spot.file.path())),
                spot.lines.range(&spot.bytes),
            ),
            message: message.to_owned(),
        };
        let labels: Vec<_> =
            diagnostic.labels.iter().filter_map(|label| Some((spot(&label.location)?, &label.message))).collect();
        let Some(primary) = diagnostic.location.as_ref().and_then(spot) else {
            findings.push(Finding {
                file: Arc::clone(&own),
                diagnostic: protocol_form(diagnostic, Default::default()),
                fix: None,
            });
            continue;
        };
        let mut converted = protocol_form(diagnostic, primary.lines.range(&primary.bytes));
        // The way through the includes differs among shaders, and would make one error of a header many.
        let explaining = labels.iter().filter(|(_, message)| *message != "included here");
        converted.related_information = Some(explaining.map(|(spot, message)| related(spot, message)).collect());
        let fix = fix::suggested(diagnostic, primary.file.text(), primary.bytes.clone());
        let fix = fix.map(|(bytes, text)| TextEdit::new(primary.lines.range(&bytes), text));
        findings.push(Finding { file: Arc::clone(primary.file), diagnostic: converted, fix });

        // An instantiation or a call in the shader comes before the `#include`, and is nearer to the cause.
        if diagnostic.is_error()
            && !Arc::ptr_eq(primary.file, &own)
            && let Some((cause, message)) = labels.iter().find(|(spot, _)| Arc::ptr_eq(spot.file, &own))
            && (*message != "included here" || snapshot.documents().contains_key(&shader.path))
            && echoed.insert(cause.bytes.start)
        {
            let mut echo = protocol_form(diagnostic, cause.lines.range(&cause.bytes));
            let name = Path::new(primary.file.path()).file_name().unwrap_or_default();
            echo.message = format!("in `{}`: {}", name.display(), diagnostic.message);
            echo.related_information = Some(vec![related(&primary, "the error is here")]);
            findings.push(Finding { file: Arc::clone(&own), diagnostic: echo, fix: None });
        }
    }
    Ok(findings)
}

fn locations(diagnostic: &Diagnostic) -> impl Iterator<Item = &Location> {
    diagnostic.location.iter().chain(diagnostic.labels.iter().map(|label| &label.location))
}

fn bytes(location: &Location, text: &str, lines: &Lines) -> Range<usize> {
    let line = lines.line(location.line.saturating_sub(1));
    let column = text[line.clone()].char_indices().nth(location.column.saturating_sub(1) as usize);
    let start = column.map_or(line.end, |(at, _)| line.start + at);
    start..text.floor_char_boundary(line.end.min(start + location.range.len()))
}

fn protocol_form(diagnostic: &Diagnostic, range: lsp_types::Range) -> lsp_types::Diagnostic {
    let help: String = diagnostic.help.iter().map(|help| format!("\nhelp: {help}")).collect();
    lsp_types::Diagnostic {
        range,
        severity: Some(if diagnostic.is_error() { DiagnosticSeverity::ERROR } else { DiagnosticSeverity::WARNING }),
        code: Some(NumberOrString::String(diagnostic.code.clone())),
        source: Some("hlsl".to_owned()),
        message: diagnostic.message.clone() + &help,
        ..Default::default()
    }
}

//! Preprocessing alone, with text as the result.

use std::sync::Arc;

use super::Tokens;
use crate::diagnostic::Reports;
use crate::source::{Interner, Sources, Token, lexer, literal};
use crate::{Diagnostic, Files, Options, Severity, SourceFile, Stage, limits};

/// The result of [`preprocess`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Preprocessed {
    /// One file that compiles to the same module, with `#line` directives that keep errors in their places.
    /// Empty if there is any error.
    pub text: String,
    /// Errors and warnings.
    pub diagnostics: Vec<Diagnostic>,
}

impl Preprocessed {
    /// Whether any diagnostic is an error.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }
}

/// Carries out the directives of `source` and expands its macros.
/// `stage` is what the predefined macros report; `None` is a library.
///
/// ```
/// use hlsl_core::{NoIncludes, Options, SourceFile, preprocess};
///
/// let source = SourceFile::new("a.hlsl", "#define TWICE(x) (2 * x)\nint n = TWICE(4);");
/// let result = preprocess(&source, &NoIncludes, &Options::default(), None);
/// assert_eq!(result.text, "#line 2 \"a.hlsl\"\nint n = (2 * 4);\n");
/// ```
pub fn preprocess(
    source: &Arc<SourceFile>,
    files: &dyn Files,
    options: &Options,
    stage: Option<Stage>,
) -> Preprocessed {
    limits::on_large_stack(|| {
        let (mut names, mut reports) = (Interner::new(), Reports::new(options));
        let (tokens, sources) = super::tokens(source, files, options, stage, &mut names, &mut reports);
        let text = if reports.has_errors() { String::new() } else { write(&tokens, &sources, &mut names) };
        Preprocessed { text, diagnostics: reports.finish(&sources) }
    })
}

/// The most blank lines that are written in place of a `#line`.
const LONGEST_GAP: u32 = 8;

fn write(tokens: &Tokens, sources: &Sources, names: &mut Interner) -> String {
    let mut text = String::new();
    let mut pragmas = tokens.pragmas.iter().peekable();
    // The place of the line that is being written, and the token that it ends with.
    let mut current: Option<((&str, u32), &Token)> = None;
    for (index, token) in tokens.list.iter().enumerate() {
        while let Some((_, pragma)) = pragmas.next_if(|(before, _)| *before == index) {
            text += if current.take().is_some() { "\n" } else { "" };
            text += &format!("#pragma {pragma}\n");
        }
        if token.is_end() {
            break;
        }
        let (file, mut line) = sources.line(token.span.start).unwrap_or_default();
        match current {
            // The tokens of a macro call that spans lines go back and forth between them.
            Some(((same, at), previous)) if same == file && (line == at || (line < at && token.span.origin != 0)) => {
                line = at;
                text += if token.spaced || would_merge(previous, token, names) { " " } else { "" };
            }
            Some(((same, at), _)) if same == file && line > at && line - at <= LONGEST_GAP => {
                text += &"\n".repeat((line - at) as usize);
                text += sources.indentation(token.span.start);
            }
            _ => {
                text += if current.is_some() { "\n" } else { "" };
                text += &format!("#line {line} {}\n{}", literal::quote(file), sources.indentation(token.span.start));
            }
        }
        text += names.text(token.symbol);
        current = Some(((file, line), token));
    }
    text + if current.is_some() { "\n" } else { "" }
}

/// Whether the two would be read as something else with no space between them.
fn would_merge(left: &Token, right: &Token, names: &mut Interner) -> bool {
    if left.span.end == right.span.start && left.span.origin == 0 && right.span.origin == 0 {
        return false;
    }
    let length = names.text(left.symbol).len();
    let both = [names.text(left.symbol), names.text(right.symbol)].concat();
    matches!(both.as_bytes(), [b'/', b'/' | b'*', ..] | b"..") || lexer::token(&both, 0, names).2 != length
}

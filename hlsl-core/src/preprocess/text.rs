//! Preprocessing alone, with text as the result.

use std::sync::Arc;

use super::Tokens;
use crate::diagnostic::Reports;
use crate::source::{Interner, SourceLine, Sources, Token, lexer, literal};
use crate::{Diagnostic, Files, Options, SourceFile, Stage, limits};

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
        self.diagnostics.iter().any(Diagnostic::is_error)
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
        let mut names = Interner::new();
        let mut reports = Reports::new(options);
        let (tokens, sources) = super::tokens(source, files, options, stage, &mut names, &mut reports);
        let text = if reports.has_errors() { String::new() } else { write(&tokens, &sources, &mut names) };
        Preprocessed { text, diagnostics: reports.finish(&sources) }
    })
}

/// The most blank lines that are written in place of a `#line`.
const LONGEST_GAP: u32 = 8;

fn write(tokens: &Tokens, sources: &Sources, names: &mut Interner) -> String {
    let mut writer = Writer { sources, names, text: String::new(), open_line: None };
    let mut pragmas = tokens.pragmas.iter().peekable();
    for (index, token) in tokens.list.iter().enumerate() {
        while let Some(pragma) = pragmas.next_if(|pragma| pragma.next_token == index) {
            writer.end_line();
            writer.text += &format!("#pragma {}\n", pragma.text);
        }
        if !token.is_end() {
            writer.token(*token);
        }
    }
    writer.end_line();
    writer.text
}

struct Writer<'a> {
    sources: &'a Sources,
    names: &'a mut Interner,
    text: String,
    open_line: Option<OpenLine<'a>>,
}

/// The line that is being written.
#[derive(Clone, Copy)]
struct OpenLine<'a> {
    /// The line of the source that it stands for.
    source: SourceLine<'a>,
    last_token: Token,
}

impl Writer<'_> {
    /// Writes `token` on a line that has the number of its line in the source.
    fn token(&mut self, token: Token) {
        let mut line = self.sources.line(token.span.start).unwrap_or_default();
        let open = self.open_line.filter(|open| open.source.file == line.file);
        if let Some(open) = open
            && token.span.origin != 0
        {
            // The tokens of a macro call that spans lines go back and forth between them.
            line.number = line.number.max(open.source.number);
        }
        let gap = open.and_then(|open| line.number.checked_sub(open.source.number));
        match (open, gap) {
            (Some(open), Some(0)) => {
                if token.spaced || would_merge(&open.last_token, &token, self.names) {
                    self.text.push(' ');
                }
            }
            (_, Some(gap @ 1..=LONGEST_GAP)) => {
                self.text += &"\n".repeat(gap as usize);
                self.text += self.sources.indentation(token.span.start);
            }
            _ => {
                self.end_line();
                self.text += &format!("#line {} {}\n", line.number, literal::quote(line.file));
                self.text += self.sources.indentation(token.span.start);
            }
        }
        self.text += self.names.text(token.symbol);
        self.open_line = Some(OpenLine { source: line, last_token: token });
    }

    fn end_line(&mut self) {
        if self.open_line.take().is_some() {
            self.text.push('\n');
        }
    }
}

/// Whether the two would be read as something else with no space between them.
fn would_merge(left: &Token, right: &Token, names: &mut Interner) -> bool {
    if left.span.end == right.span.start && left.span.origin == 0 && right.span.origin == 0 {
        return false;
    }
    let length = names.text(left.symbol).len();
    let both = [names.text(left.symbol), names.text(right.symbol)].concat();
    matches!(both.as_bytes(), [b'/', b'/' | b'*', ..] | b"..") || lexer::token(&both, 0, names).end != length
}

//! Runs the front end with a journal, and turns its spans into places in files.

use std::ops::Range;
use std::sync::Arc;

use super::Place;
use super::declarations::Declarations;
use super::journal::Journal;
use crate::check::Checker;
use crate::check::notes::Findings;
use crate::diagnostic::Reports;
use crate::input::Input;
use crate::source::words::{CLOSE_BRACE, OPEN_BRACE, SEMICOLON};
use crate::source::{Interner, Sources, Span, Symbol, Token, TokenKind};
use crate::syntax::ast::{Ast, Name};
use crate::typed::EntryPoint;
use crate::{Options, SourceFile, Unit, limits, preprocess, syntax};

/// The name that completion writes at the cursor.
pub const CURSOR: &str = "__hlsl_cursor__";

/// The index of the file of predefined macros, which no editor can show.
pub const PREDEFINED: usize = 0;

/// One unit, as the front end leaves it.
pub struct Front<'a> {
    pub options: &'a Options,
    pub names: &'a Interner,
    pub sources: &'a Sources,
    /// After preprocessing.
    pub tokens: &'a [Token],
    pub ast: &'a Ast,
    pub findings: Findings,
    pub entries: Vec<EntryPoint>,
    /// It has entry points, or signs of them.
    pub is_shader: bool,
    pub error_count: usize,
    pub journal: Journal,
    pub declarations: Declarations<'a>,
}

/// Where a name is written. One from a macro's body is written in that body.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spot {
    /// An index for [`Sources::file`].
    pub file: usize,
    pub offset: usize,
    /// It is written nowhere: the macro that is called here pastes it together.
    pub is_pasted: bool,
}

/// Runs the front end on `unit`, and then `work`, both on a large stack.
pub fn run<T: Send>(unit: Unit, work: impl FnOnce(&Front) -> T + Send) -> T {
    limits::on_large_stack(|| {
        let Unit { source, files, options, select, .. } = unit;
        let mut reports = Reports::for_editor(options);
        reports.journal = Some(Box::default());
        let mut names = Interner::new();
        let (mut tokens, sources) =
            preprocess::tokens(source, files, options, select.stage(), &mut names, &mut reports);
        if let Some(cursor) = names.find(CURSOR) {
            reports.journal.get_or_insert_default().cursor = Some(cursor);
            mend_after_cursor(&mut tokens.list, cursor, &sources);
        }
        let list = tokens.list.clone();
        let ast = syntax::parse(tokens, &sources, options, &mut names, &mut reports);

        let mut checker = Checker::run(&ast, options, &mut names, &mut reports);
        let entries = checker.selected_entries(select, |span| sources.include_chain(span).next().is_none());
        checker.check_wanted_bodies();
        let is_shader = checker.has_shown_entries() || !entries.is_empty();
        let findings = checker.into_findings();
        work(&Front {
            options,
            names: &names,
            sources: &sources,
            tokens: &list,
            ast: &ast,
            findings,
            entries,
            is_shader,
            error_count: reports.error_count(),
            journal: *reports.journal.unwrap_or_default(),
            declarations: Declarations::of(&ast),
        })
    })
}

/// Writes after the cursor what the user has not yet: a `;` if a name starts the next line, which would otherwise be
/// declared, and the braces that the file lacks, so that the struct around the cursor still has its end.
fn mend_after_cursor(tokens: &mut Vec<Token>, cursor: Symbol, sources: &Sources) {
    let Some(at) = tokens.iter().position(|token| token.is(cursor)) else { return };
    let [Token { span, .. }, next] = [tokens[at], tokens[at + 1]];
    let ends_line = next.is_name() && sources.line(span.start) != sources.line(next.span.start);
    let count = |brace| tokens.iter().filter(|token| token.is(brace)).count();
    let opening = count(OPEN_BRACE);
    let closing = count(CLOSE_BRACE);
    let braces =
        std::iter::repeat_n(if opening > closing { CLOSE_BRACE } else { OPEN_BRACE }, opening.abs_diff(closing));
    let missing = ends_line.then_some(SEMICOLON).into_iter().chain(braces);
    tokens.splice(at + 1..at + 1, missing.map(|symbol| Token::new(TokenKind::Punctuator, symbol, span.after())));
}

impl Front<'_> {
    /// The program as the stages after the front end take it.
    pub fn input(&self) -> Input<'_> {
        Input { program: &self.findings.program, names: self.names, sources: self.sources, options: self.options }
    }

    /// The index of `file` among the sources, if the unit reads it.
    pub fn file_index(&self, file: &SourceFile) -> Option<usize> {
        self.sources.file_index(file)
    }

    /// Where `name` is written. `None` if it is not, as an operator's name or the `int` of `unsigned`.
    pub fn spot(&self, Name { symbol, span }: Name) -> Option<Spot> {
        let text = self.names.text(symbol);
        let spelled = |offset: u32| {
            let (file, offset) = self.sources.file_and_byte(offset)?;
            let rest = self.sources.file(file).text()[offset..].strip_prefix(text)?;
            let goes_on = rest.starts_with(|next: char| next.is_alphanumeric() || next == '_');
            (!goes_on).then_some(Spot { file, offset, is_pasted: false })
        };
        if text.is_empty() || text.ends_with(|last: char| last.is_ascii_punctuation() && !matches!(last, '_' | '$')) {
            return None;
        }
        // The span of `struct S` or `typename T` starts a token before the name.
        if span.origin == 0 {
            return spelled(span.start).or_else(|| spelled(span.end.checked_sub(text.len() as u32)?));
        }
        let (_, written) = self.sources.macro_chain(span).next()?;
        if let Some(spot) = spelled(written.start) {
            return Some(spot);
        }
        if matches!(self.sources.text(written), Some("struct" | "class" | "enum" | "typename" | "unsigned")) {
            return None;
        }
        let (file, offset) = self.sources.file_and_byte(span.start)?;
        Some(Spot { file, offset, is_pasted: true })
    }

    /// The place of a name of `length` bytes. That of a pasted name is empty.
    pub fn place(&self, spot: Spot, length: usize) -> Option<Place> {
        let end = if spot.is_pasted { spot.offset } else { spot.offset + length };
        (spot.file != PREDEFINED)
            .then(|| Place { file: Arc::clone(self.sources.file(spot.file)), range: spot.offset..end })
    }

    /// The file and the bytes of `span`, unless it ends in another file. What a macro makes has those of the call.
    pub fn range(&self, span: Span) -> Option<(usize, Range<usize>)> {
        let (file, start) = self.sources.file_and_byte(span.start)?;
        let (last_file, last) = self.sources.file_and_byte(span.end.checked_sub(1)?)?;
        let end = self.sources.file(file).text().ceil_char_boundary(last + 1);
        (file == last_file && start <= last).then_some((file, start..end))
    }
}

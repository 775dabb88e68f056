//! Notes macros, includes and skipped lines in the journal, if there is one.

use std::sync::Arc;

use super::Preprocessor;
use super::macros::Macro;
use crate::SourceFile;
use crate::analysis::journal::{Include, MacroEvent};
use crate::source::words::*;
use crate::source::{Span, Token};

/// The most calls of macros that are noted. Only macros that multiply each other's calls make more.
const MOST_CALLS: usize = 1 << 20;

impl Preprocessor<'_> {
    /// Notes a directive that has just been carried out.
    pub(super) fn note_directive(&mut self, keyword: Token, operands: &[Token]) {
        let Some(journal) = &mut self.reports.journal else { return };
        match (keyword.symbol, operands) {
            (DEFINE, [name, ..]) if name.is_word() => journal.macros.push(MacroEvent::Define(operands.to_vec())),
            (UNDEF, &[name, ..]) if name.is_word() => journal.macros.push(MacroEvent::Undefine(name)),
            (IF | IFDEF | IFNDEF | ELIF | ELSE, _) => {
                let names = operands.iter().filter(|token| token.is_name() && !token.is(DEFINED));
                journal.macros.extend(names.copied().map(MacroEvent::Test));
                let line_end = operands.last().unwrap_or(&keyword).span.end;
                let next = self.input.offset();
                if next > line_end {
                    journal.skipped.push(line_end..next);
                }
            }
            _ => {}
        }
    }

    /// Notes a call, which ends at `close` if it has arguments.
    pub(super) fn note_macro_call(&mut self, name: Token, definition: &Macro, close: Span) {
        if let Some(journal) = &mut self.reports.journal
            && journal.macros.len() < MOST_CALLS
        {
            journal.macros.push(MacroEvent::Call { name, definition: definition.name, end: name.span.to(close).end });
        }
    }

    /// Notes the file that the name at `span` means.
    pub(super) fn note_include(&mut self, span: Span, found: &Result<Arc<SourceFile>, String>) {
        if let (Some(journal), Ok(file)) = (&mut self.reports.journal, found) {
            journal.includes.push(Include { span, file: Arc::clone(file) });
        }
    }
}

//! The parser and the checker as they stand after the first items of a file.

use std::sync::Arc;

use super::history::LOOKAHEAD;
use crate::Options;
use crate::check::Checker;
use crate::diagnostic::Reports;
use crate::preprocess::{PackMatrix, Tokens};
use crate::source::{Interner, Sources};
use crate::syntax::ast::Ast;
use crate::syntax::{self, BuiltinNames, ParserState};

/// Items that have been checked without an error. Nothing changes it.
pub struct Checkpoint<'b> {
    pub parser: ParserState,
    pub ast: Arc<Ast>,
    pub parser_reports: Reports,
    pub checker: Checker<'b>,
    pack_matrix: Vec<PackMatrix>,
}

/// What a checkpoint's checker borrows.
pub struct Storage {
    ast: Arc<Ast>,
    options: Options,
    names: Interner,
    reports: Reports,
}

/// A unit after preprocessing.
pub struct Preprocessed<'u> {
    pub tokens: Tokens,
    pub sources: &'u Sources,
    pub options: &'u Options,
    pub builtin_names: &'u mut BuiltinNames,
    pub names: &'u mut Interner,
    pub reports: &'u mut Reports,
}

impl<'b> Checkpoint<'b> {
    /// Checks the items of `unit` from `earlier`, or from the start, up to the token `end`. `None` after an error.
    pub fn new(
        unit: &mut Preprocessed,
        earlier: Option<&Self>,
        end: usize,
        storage: &'b mut Option<Storage>,
    ) -> Option<Self> {
        let mut parser_reports = unit.reports.recorder();
        let mut reports = unit.reports.recorder();
        if let Some(earlier) = earlier {
            parser_reports.replay(&earlier.parser_reports);
            reports.replay(earlier.checker.reports());
        }
        let range = syntax::Range { after: earlier.map(Self::parsed), end: Some(end) };
        let parsed = syntax::parse_range(
            &mut unit.tokens,
            range,
            unit.builtin_names,
            unit.sources,
            unit.options,
            unit.names,
            &mut parser_reports,
        );
        if !parser_reports.is_clean() || parsed.state.next_token != end {
            return None;
        }
        let ast = Arc::new(parsed.ast);
        if earlier.is_some_and(|earlier| !earlier.holds_for(&ast)) {
            return None;
        }

        let names = std::mem::take(unit.names);
        let stored = storage.insert(Storage { ast: Arc::clone(&ast), options: unit.options.clone(), names, reports });
        let mut checker = match earlier {
            Some(earlier) => {
                earlier.checker.resume(&stored.ast, &stored.options, &mut stored.names, &mut stored.reports)
            }
            None => Checker::new(&stored.ast, &stored.options, &mut stored.names, &mut stored.reports),
        };
        checker.items(&stored.ast.items);
        *unit.names = checker.suspend();
        let pack_matrix = pack_matrix_before(&unit.tokens, end).to_vec();
        checker.reports().is_clean().then_some(Self { parser: parsed.state, ast, parser_reports, checker, pack_matrix })
    }

    /// What the parser goes on from.
    pub fn parsed(&self) -> syntax::Earlier<'_> {
        syntax::Earlier { state: &self.parser, ast: &self.ast }
    }

    /// Whether the pragmas of a unit that starts with the same tokens mean the same for them.
    pub fn fits(&self, unit: &Preprocessed) -> bool {
        pack_matrix_before(&unit.tokens, self.parser.next_token) == self.pack_matrix
            && unit.reports.agrees_with(&self.parser_reports)
            && unit.reports.agrees_with(self.checker.reports())
    }

    /// Whether the later items of `ast` leave the meaning of its own as it is.
    pub fn holds_for(&self, ast: &Ast) -> bool {
        ast.has_constants_by_stage == self.ast.has_constants_by_stage
    }
}

fn pack_matrix_before(tokens: &Tokens, end: usize) -> &[PackMatrix] {
    &tokens.pack_matrix[..tokens.pack_matrix.partition_point(|pragma| pragma.next_token <= end + LOOKAHEAD)]
}

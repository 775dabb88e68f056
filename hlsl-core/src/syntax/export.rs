//! Parses the expansions of exported macros as expressions.

use super::Parser;
use super::ast::MacroExpr;
use super::recover::Recovery;
use crate::preprocess::ExportedMacro;

impl<'a> Parser<'a> {
    /// Those of `macros` that are one expression. It is called at the end of the file, where all types are known.
    pub(super) fn macro_exprs(&mut self, macros: &'a mut [ExportedMacro]) -> Vec<MacroExpr> {
        let mut parsed = Vec::new();
        if self.reports.has_errors() {
            return parsed;
        }
        for ExportedMacro { name, span, tokens } in macros {
            self.tokens = tokens;
            self.recovery = Recovery::default();
            self.peeked = None;
            self.seek(0);
            let mark = self.reports.mark();
            let value = self.conditional();
            if self.at_end() && !self.has_failed() && !self.reports.has_errors() {
                parsed.push(MacroExpr { name: *name, span: *span, value });
            }
            self.reports.truncate(mark);
        }
        parsed
    }
}

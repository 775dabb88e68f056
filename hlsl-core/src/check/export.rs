//! Evaluates the macros that are exported to the host.

use super::Checker;
use crate::collect::CollectVec;
use crate::syntax::ast::MacroExpr;
use crate::typed::MacroConstant;

impl Checker<'_> {
    /// The exported macros whose value is a numeric constant, in a file without errors. The others are passed over.
    pub fn macro_constants(&mut self) -> Vec<MacroConstant> {
        if self.ast.macro_exprs.is_empty() {
            return Vec::new();
        }
        // Checking `total += 1` marks `total` as written, and no module may depend on what is exported.
        let globals = self.program.globals.entries().map(|(id, global)| (id, global.clone())).collect_vec();
        let constants = self.ast.macro_exprs.iter().filter_map(|each| self.macro_constant(each)).collect_vec();
        for (id, global) in globals {
            self.program[id] = global;
        }
        constants
    }

    fn macro_constant(&mut self, &MacroExpr { name, span, value }: &MacroExpr) -> Option<MacroConstant> {
        let mark = self.reports.mark();
        let expr = self.expr(value);
        let is_wrong = self.reports.has_errors();
        self.reports.truncate(mark);
        let ty = self.type_of(expr);
        if is_wrong || self.types().arithmetic(self.types().innermost(ty)).is_none() {
            return None;
        }
        Some(MacroConstant { name, span, ty, scalars: self.evaluate(expr)? })
    }
}

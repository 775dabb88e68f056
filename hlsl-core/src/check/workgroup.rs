//! The one rule for an entry point that needs the values of constant expressions. The others are in `interface`.

use super::Checker;
use crate::Stage;
use crate::attribute::{Argument, Attr};
use crate::diagnostic::Code;
use crate::typed::EntryPoint;

impl Checker<'_> {
    /// Refuses a workgroup that has a size of zero.
    pub(super) fn check_workgroup(&mut self, entry: &EntryPoint) {
        if !matches!(entry.stage, Stage::Compute | Stage::Mesh | Stage::Amplification) {
            return;
        }
        let function = &self.program[entry.function];
        let Some(attribute) = function.annotations.get(Attr::NumThreads) else { return };
        let is_zero = |size: &Argument| matches!(*size, Argument::Expr(size) if self.evaluate(size) == Some(vec![0]));
        if attribute.args.iter().any(is_zero) {
            let name = self.text(function.name);
            let message = format!("`{name}` has no threads: each size in `numthreads` is at least 1");
            self.error(Code::EntryPoint, function.span, message);
        }
    }
}

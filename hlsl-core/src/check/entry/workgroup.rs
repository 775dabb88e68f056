//! The one rule for an entry point that needs the values of constant expressions. The others are in `interface`.

use crate::Stage;
use crate::attribute::{Argument, Attr};
use crate::check::constant::Evaluator;
use crate::diagnostic::{Code, Reports};
use crate::source::Interner;
use crate::typed::{EntryPoint, Program};

/// Refuses a workgroup that has a size of zero.
pub fn check(program: &Program, names: &Interner, entry: &EntryPoint, reports: &mut Reports) {
    if !matches!(entry.stage, Stage::Compute | Stage::Mesh | Stage::Amplification) {
        return;
    }
    let function = &program[entry.function];
    let Some(attribute) = function.annotations.get(Attr::NumThreads) else { return };
    let evaluator = Evaluator::new(program, &[]);
    let is_zero = |size: &Argument| matches!(*size, Argument::Expr(size) if evaluator.value(size) == Some(vec![0]));
    if attribute.args.iter().any(is_zero) {
        let name = names.text(function.name);
        let message = format!("`{name}` has no threads: each size in `numthreads` is at least 1");
        reports.error(Code::EntryPoint, function.span, message);
    }
}

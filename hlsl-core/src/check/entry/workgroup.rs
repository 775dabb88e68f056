//! The one rule for an entry point that needs the values of constant expressions. The others are in `interface`.

use crate::Stage;
use crate::attribute::{Argument, Attr};
use crate::check::constant::Evaluator;
use crate::diagnostic::{Code, Reports};
use crate::source::Interner;
use crate::typed::{EntryPoint, Program};

/// The most threads in a workgroup of Direct3D's, to which DXC holds SPIR-V too.
const MOST_THREADS: u64 = 1024;

/// Refuses a workgroup that is empty or too large.
pub fn check(program: &Program, names: &Interner, entry: &EntryPoint, reports: &mut Reports) {
    if !matches!(entry.stage, Stage::Compute | Stage::Mesh | Stage::Amplification) {
        return;
    }
    let function = &program[entry.function];
    let Some(attribute) = function.annotations.get(Attr::NumThreads) else { return };
    let evaluator = Evaluator::new(program, &[]);
    let mut threads = 1_u64;
    for size in &attribute.args {
        // The host decides a size that is a specialization constant, and lowering reports a negative one.
        if let Argument::Expr(size) = *size
            && program[size].ty.numeric().is_some_and(|(scalar, _)| scalar.is_integer())
            && let Some(&[size]) = evaluator.value(size).as_deref()
            && i32::try_from(size).is_ok()
        {
            threads = threads.saturating_mul(size);
        }
    }
    let name = names.text(function.name);
    let message = match threads {
        0 => format!("`{name}` has no threads: each size in `numthreads` is at least 1"),
        1..=MOST_THREADS => return,
        _ => format!("`{name}` has {threads} threads in a workgroup, and the most is {MOST_THREADS}"),
    };
    reports.error(Code::EntryPoint, function.span, message);
}

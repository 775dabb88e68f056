//! Warnings that take a look at whole functions. They run last, on what the entry points reach, in a file without errors.

mod bounds;
mod divergence;
mod groupshared;
mod initialization;
mod spread;

use crate::diagnostic::Reports;
use crate::handle::Table;
use crate::source::Interner;
use crate::typed::{EntryPoint, ExprId, ExprKind, Program};

/// Runs every lint on the functions that `entries` reach.
pub fn run(program: &Program, names: &Interner, entries: &[EntryPoint], reports: &mut Reports) {
    let mut is_linted = Table::filled(false, program.functions.len());
    let mut parameter_reads = initialization::ParameterReads::default();
    for entry in entries.iter().filter(|entry| !entry.is_export) {
        let reached = program.reachable(&entry.functions());
        for &id in &reached {
            if is_linted[id] {
                continue;
            }
            is_linted[id] = true;
            let is_entry = entries.iter().any(|entry| entry.function == id || entry.patch_function == Some(id));
            initialization::check(program, names, &program[id], is_entry, &mut parameter_reads, reports);
            bounds::check(program, &program[id], reports);
        }
        divergence::check(program, names, entry, &reached, reports);
        groupshared::check(program, names, entry, &reached, reports);
    }
}

/// Calls `visit` on each operand of an expression, in the order of the source.
fn for_each_operand(program: &Program, expr: ExprId, visit: &mut dyn FnMut(ExprId)) {
    use ExprKind::*;
    match program[expr].kind {
        Error | Constant(_) | String(_) | Local(_) | Global(_) | Heap | NewQuery => {}
        Field(a, _) | Bitfield { unit: a, .. } | Swizzle(a, _) | Contents(a) | Convert(a) | Unary(_, a) => visit(a),
        Index(a, b) | Binary(_, a, b) | Assign(a, b) | Comma(a, b) | Compound { target: a, value: b, .. } => {
            visit(a);
            visit(b);
        }
        Texel { image, coordinate, level } => {
            visit(image);
            visit(coordinate);
            if let Some(level) = level {
                visit(level);
            }
        }
        Select(a, b, c) | Conditional(a, b, c) => {
            visit(a);
            visit(b);
            visit(c);
        }
        Flatten(ref parts) | Call(_, ref parts) => {
            for &part in parts {
                visit(part);
            }
        }
        Intrinsic(_, _, ref args) => {
            for arg in args {
                visit(arg.expr);
            }
        }
    }
}

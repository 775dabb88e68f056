//! Warnings that take a look at whole functions. They run last, on what the entry points reach, in a file without errors.

mod bounds;
mod divergence;
mod initialization;

use crate::check::Checker;
use crate::diagnostic::Warning;
use crate::layout::Rule;
use crate::typed::{Effect, EntryPoint, ExprId, ExprKind, FunctionId, GlobalId, Program, Storage};

/// The `groupshared` memory that Direct3D allows, and that some Vulkan devices do not exceed.
const GROUPSHARED_BYTES: u64 = 32 << 10;

impl Checker<'_> {
    pub fn lint(&mut self, entries: &[EntryPoint]) {
        let mut seen = vec![false; self.program.functions.len()];
        for entry in entries {
            let reached = self.program.reachable(&entry.functions());
            for &function in &reached {
                if !std::mem::replace(&mut seen[function.0 as usize], true) {
                    let is_entry =
                        entries.iter().any(|it| it.function == function || it.patch_function == Some(function));
                    self.lint_initialization(function, is_entry);
                    self.lint_bounds(function);
                }
            }
            self.lint_divergence(entry, &reached);
            self.lint_groupshared(entry, &reached);
        }
    }

    fn lint_groupshared(&mut self, entry: &EntryPoint, reached: &[FunctionId]) {
        let mut shared = Vec::new();
        for &function in reached {
            for effect in &self.program[function].effects {
                match *effect {
                    Effect::NameGlobal(id) if matches!(self.program[id].storage, Storage::GroupShared) => {
                        shared.push(id)
                    }
                    _ => {}
                }
            }
        }
        shared.sort_unstable();
        shared.dedup();
        let sized = |&id: &GlobalId| {
            let variable = &self.program[id].variable;
            (u64::from(self.layouts.extent(self.types(), variable.ty, Rule::Scalar, false).size), variable.span)
        };
        let mut sizes: Vec<_> = shared.iter().map(sized).collect();
        let total: u64 = sizes.iter().map(|it| it.0).sum();
        if total > GROUPSHARED_BYTES {
            let function = &self.program[entry.function];
            let message = format!("`{}` uses {total} bytes of `groupshared` memory", self.names.text(function.name));
            let report = self.reports.warning(Warning::GroupsharedSize, function.span, message);
            sizes.sort_by_key(|it| std::cmp::Reverse(it.0));
            for (size, span) in sizes.into_iter().take(3) {
                report.label(span, format!("{size} bytes"));
            }
            report.help(format!("many devices have no more than {GROUPSHARED_BYTES}"));
        }
    }
}

/// Calls `visit` on each operand of an expression, in the order of the source.
fn operands(program: &Program, expr: ExprId, visit: &mut dyn FnMut(ExprId)) {
    use ExprKind::*;
    match program[expr].kind {
        Error | Constant(_) | String(_) | Local(_) | Global(_) | Heap | NewQuery => {}
        Field(a, _) | Bitfield { unit: a, .. } | Swizzle(a, _) | Contents(a) | Convert(a) | Unary(_, a) => visit(a),
        Index(a, b) | Binary(_, a, b) | Assign(a, b) | Comma(a, b) | Compound { target: a, value: b, .. } => {
            visit(a);
            visit(b);
        }
        Texel { image, coordinate, level } => [image, coordinate].into_iter().chain(level).for_each(visit),
        Select(a, b, c) | Conditional(a, b, c) => [a, b, c].into_iter().for_each(visit),
        Flatten(ref parts) | Call(_, ref parts) => parts.iter().for_each(|&part| visit(part)),
        Intrinsic(_, _, ref args) => args.iter().for_each(|arg| visit(arg.expr)),
    }
}

/// The value of a condition that the checker has folded.
fn truth(program: &Program, condition: ExprId) -> Option<bool> {
    if let ExprKind::Constant(bits) = program[condition].kind { Some(bits != 0) } else { None }
}

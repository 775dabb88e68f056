//! The rules for what an entry point reaches: no recursion, and only the intrinsics that its dialect and stage have.

use crate::check::declaration::global_rules::is_subpass_input;
use crate::check::dialect::wrong_dialect;
use crate::collect::CollectVec;
use crate::diagnostic::{Code, Reports};
use crate::handle::Table;
use crate::intrinsics::{ImageOp, Intrinsic, LegacyMode, Role};
use crate::source::{Interner, Span};
use crate::typed::{Argument, Effect, EntryPoint, ExprKind, FunctionId, Program};
use crate::types::Types;
use crate::{Dialect, Stage};

/// The most calls of a cycle that its error shows.
const MOST_SHOWN: usize = 8;

/// Checks what `entries` reach, and what a library's `exports` do.
pub fn check(
    program: &Program,
    names: &Interner,
    dialect: Dialect,
    entries: &[EntryPoint],
    exports: &[FunctionId],
    reports: &mut Reports,
) {
    check_callees_have_bodies(program, names, exports, reports);
    let mut roots = entries.iter().flat_map(EntryPoint::functions).collect_vec();
    roots.extend(exports);
    if let Some(cycle) = find_cycle(program, &roots) {
        report_cycle(program, names, &cycle, reports);
    }
    if dialect == Dialect::Legacy {
        return;
    }
    for function in program.reachable(&roots) {
        for call in restricted_calls(program, function) {
            if let Intrinsic::Image(ImageOp::Legacy(..)) = call.intrinsic {
                wrong_dialect(reports, call.span, format!("`{}` is Direct3D 9's", call.name), Dialect::Legacy);
            }
        }
    }
    for entry in entries {
        if entry.is_export {
            check_export(program, entry.function, reports);
        } else {
            check_stage(program, entry, reports);
        }
    }
}

/// Whether a call takes derivatives across a quad of invocations.
pub fn takes_derivatives(intrinsic: Intrinsic, args: &[Argument]) -> bool {
    match intrinsic {
        Intrinsic::Derivative(_) | Intrinsic::Image(ImageOp::LevelOfDetail(_)) => true,
        Intrinsic::Image(ImageOp::Legacy(_, LegacyMode::Level)) => false,
        Intrinsic::Image(ImageOp::Sample | ImageOp::Legacy(..)) => {
            !args.iter().any(|arg| matches!(arg.role, Role::Level | Role::Gradient))
        }
        _ => false,
    }
}

/// Whether it matters which shader, or which of its invocations, reach a call of an intrinsic.
pub fn is_restricted(types: &Types, intrinsic: Intrinsic, args: &[Argument]) -> bool {
    match intrinsic {
        Intrinsic::Image(ImageOp::Legacy(..)) | Intrinsic::Barrier { waits: true, .. } => true,
        Intrinsic::Image(ImageOp::Load) => is_subpass_input(types, args[0].ty),
        _ => takes_derivatives(intrinsic, args),
    }
}

/// A call for which [`is_restricted`] holds.
pub struct RestrictedCall {
    name: &'static str,
    intrinsic: Intrinsic,
    span: Span,
}

/// Those in a function's own body.
pub fn restricted_calls(program: &Program, function: FunctionId) -> Vec<RestrictedCall> {
    let mut calls = Vec::new();
    for &effect in &program[function].effects {
        if let Effect::Restricted(call) = effect
            && let ExprKind::Intrinsic(name, intrinsic, _) = program[call].kind
        {
            calls.push(RestrictedCall { name, intrinsic, span: program[call].span });
        }
    }
    calls
}

/// What the entry point itself says is meant for its stage, used or not. Stages may share a function that it calls,
/// so there only what the module needs is refused.
fn check_stage(program: &Program, entry: &EntryPoint, reports: &mut Reports) {
    let has_quads = matches!(entry.stage, Stage::Pixel | Stage::Compute | Stage::Mesh | Stage::Amplification);
    for RestrictedCall { name, intrinsic, span } in restricted_calls(program, entry.function) {
        match intrinsic {
            Intrinsic::Image(ImageOp::Load) if entry.stage != Stage::Pixel => {
                reports.error(Code::WrongStage, span, "only a pixel shader can read a subpass input");
            }
            Intrinsic::Image(ImageOp::Sample) if !has_quads => {
                let stage = entry.stage.name();
                let message = format!("`{name}` needs derivatives, which the {stage} stage does not have");
                reports.error(Code::WrongStage, span, message).help("`SampleLevel` needs no derivatives");
            }
            _ => {}
        }
    }
}

/// In a library without shaders, an exported function belongs to no stage.
fn check_export(program: &Program, export: FunctionId, reports: &mut Reports) {
    for RestrictedCall { name, intrinsic, span } in restricted_calls(program, export) {
        if intrinsic == Intrinsic::Image(ImageOp::Sample) {
            let message = format!("`{name}` needs derivatives, which an exported function does not have");
            reports.error(Code::WrongStage, span, message).help("`SampleLevel` needs no derivatives");
        }
    }
}

/// Nothing is linked to a module later, so an exported function needs the bodies of all that it calls.
fn check_callees_have_bodies(program: &Program, names: &Interner, exports: &[FunctionId], reports: &mut Reports) {
    for caller in program.reachable(exports) {
        for &effect in &program[caller].effects {
            let Effect::Call(callee, span) = effect else { continue };
            let callee = &program[callee];
            if callee.body.is_none() && callee.annotations.attributes.is_empty() && callee.receiver.is_none() {
                let message = format!("`{}` is declared, but has no body", names.text(callee.name));
                reports.error(Code::MissingBody, span, message).label(callee.span, "declared here");
            }
        }
    }
}

#[derive(Clone, Copy)]
enum Visit {
    New,
    OnPath,
    Done,
}

/// A function on the path of a depth-first search of the call graph.
struct Step {
    function: FunctionId,
    /// How many of its effects have been looked at. The last of them is the call of the next step.
    effects_seen: usize,
}

/// The steps of the first cycle of calls that `roots` reach.
fn find_cycle(program: &Program, roots: &[FunctionId]) -> Option<Vec<Step>> {
    let mut visits = Table::filled(Visit::New, program.functions.len());
    for &root in roots {
        visits[root] = Visit::OnPath;
        let mut path = vec![Step { function: root, effects_seen: 0 }];
        while let Some(step) = path.last_mut() {
            let Some(&effect) = program[step.function].effects.get(step.effects_seen) else {
                visits[step.function] = Visit::Done;
                path.pop();
                continue;
            };
            step.effects_seen += 1;
            let Effect::Call(callee, _) = effect else { continue };
            match visits[callee] {
                Visit::New => {
                    visits[callee] = Visit::OnPath;
                    path.push(Step { function: callee, effects_seen: 0 });
                }
                Visit::OnPath => {
                    return Some(path.into_iter().skip_while(|step| step.function != callee).collect_vec());
                }
                Visit::Done => {}
            }
        }
    }
    None
}

fn report_cycle(program: &Program, names: &Interner, cycle: &[Step], reports: &mut Reports) {
    let first = &program[cycle[0].function];
    let message = format!("`{}` calls itself, which a shader cannot do", names.text(first.name));
    let report = reports.error(Code::Recursion, first.span, message);
    for step in cycle.iter().take(MOST_SHOWN) {
        let caller = &program[step.function];
        if let Effect::Call(callee, span) = caller.effects[step.effects_seen - 1] {
            report.label(span, format!("`{}` calls `{}`", names.text(caller.name), names.text(program[callee].name)));
        }
    }
}
